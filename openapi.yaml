# Made from the route and option tables: wavecrest openapi > openapi.yaml
openapi: "3.1.0"
info:
  title: Wavecrest
  version: "0.2.0"
  description: "Turns audio into waveforms, spectra and level figures. Every GET also answers HEAD."
  license: {name: MIT, identifier: MIT}
servers: [{url: "."}]
security: [{}, {key: []}]
paths:
  "/v1/peaks":
    get:
      operationId: getPeaks
      summary: "The level of the audio over time, as JSON."
      parameters:
        - {$ref: "#/components/parameters/count"}
        - {$ref: "#/components/parameters/perSecond"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/tint"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/tags"}
        - {$ref: "#/components/parameters/format"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/live"}
        - {$ref: "#/components/parameters/last"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Peaks"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postPeaks
      summary: "The level of the audio over time, as JSON."
      parameters:
        - {$ref: "#/components/parameters/count"}
        - {$ref: "#/components/parameters/perSecond"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/tint"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/tags"}
        - {$ref: "#/components/parameters/format"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Peaks"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putPeaks
      summary: "The level of the audio over time, as JSON."
      parameters:
        - {$ref: "#/components/parameters/count"}
        - {$ref: "#/components/parameters/perSecond"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/tint"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/tags"}
        - {$ref: "#/components/parameters/format"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Peaks"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/peaks":
    get:
      operationId: getAudioIdPeaks
      summary: "The level of the audio over time, as JSON."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/count"}
        - {$ref: "#/components/parameters/perSecond"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/tint"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/tags"}
        - {$ref: "#/components/parameters/format"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Peaks"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/peaks.dat":
    get:
      operationId: getPeaksDat
      summary: "Peaks in audiowaveform's binary format, which peaks.js reads."
      parameters:
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200":
          description: OK
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postPeaksDat
      summary: "Peaks in audiowaveform's binary format, which peaks.js reads."
      parameters:
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putPeaksDat
      summary: "Peaks in audiowaveform's binary format, which peaks.js reads."
      parameters:
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/peaks.dat":
    get:
      operationId: getAudioIdPeaksDat
      summary: "Peaks in audiowaveform's binary format, which peaks.js reads."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200":
          description: OK
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/waveform.png":
    get:
      operationId: getWaveformPng
      summary: "A picture of the waveform, as PNG."
      parameters:
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/live"}
        - {$ref: "#/components/parameters/last"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postWaveformPng
      summary: "A picture of the waveform, as PNG."
      parameters:
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/AudioOrAmplitudes"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putWaveformPng
      summary: "A picture of the waveform, as PNG."
      parameters:
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/AudioOrAmplitudes"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/waveform.png":
    get:
      operationId: getAudioIdWaveformPng
      summary: "A picture of the waveform, as PNG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/waveform.svg":
    get:
      operationId: getWaveformSvg
      summary: "A picture of the waveform, as SVG."
      parameters:
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/live"}
        - {$ref: "#/components/parameters/last"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postWaveformSvg
      summary: "A picture of the waveform, as SVG."
      parameters:
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/AudioOrAmplitudes"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putWaveformSvg
      summary: "A picture of the waveform, as SVG."
      parameters:
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/AudioOrAmplitudes"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/waveform.svg":
    get:
      operationId: getAudioIdWaveformSvg
      summary: "A picture of the waveform, as SVG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/wait"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/card.png":
    get:
      operationId: getCardPng
      summary: "A link preview of 1200 × 630, as PNG."
      parameters:
        - {$ref: "#/components/parameters/title2"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/width2"}
        - {$ref: "#/components/parameters/background2"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postCardPng
      summary: "A link preview of 1200 × 630, as PNG."
      parameters:
        - {$ref: "#/components/parameters/title2"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/width2"}
        - {$ref: "#/components/parameters/background2"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putCardPng
      summary: "A link preview of 1200 × 630, as PNG."
      parameters:
        - {$ref: "#/components/parameters/title2"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/width2"}
        - {$ref: "#/components/parameters/background2"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/card.png":
    get:
      operationId: getAudioIdCardPng
      summary: "A link preview of 1200 × 630, as PNG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/title2"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/width2"}
        - {$ref: "#/components/parameters/background2"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/card.svg":
    get:
      operationId: getCardSvg
      summary: "A link preview of 1200 × 630, as SVG."
      parameters:
        - {$ref: "#/components/parameters/title2"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/width2"}
        - {$ref: "#/components/parameters/background2"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postCardSvg
      summary: "A link preview of 1200 × 630, as SVG."
      parameters:
        - {$ref: "#/components/parameters/title2"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/width2"}
        - {$ref: "#/components/parameters/background2"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putCardSvg
      summary: "A link preview of 1200 × 630, as SVG."
      parameters:
        - {$ref: "#/components/parameters/title2"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/width2"}
        - {$ref: "#/components/parameters/background2"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/card.svg":
    get:
      operationId: getAudioIdCardSvg
      summary: "A link preview of 1200 × 630, as SVG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/title2"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/width2"}
        - {$ref: "#/components/parameters/background2"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/spectrum":
    get:
      operationId: getSpectrum
      summary: "The level in each frequency band, at an instant or over a range, as JSON."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Spectrum"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postSpectrum
      summary: "The level in each frequency band, at an instant or over a range, as JSON."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Spectrum"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putSpectrum
      summary: "The level in each frequency band, at an instant or over a range, as JSON."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Spectrum"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/spectrum":
    get:
      operationId: getAudioIdSpectrum
      summary: "The level in each frequency band, at an instant or over a range, as JSON."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Spectrum"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/spectrum.png":
    get:
      operationId: getSpectrumPng
      summary: "A bar for each frequency band, as PNG."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/axis2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postSpectrumPng
      summary: "A bar for each frequency band, as PNG."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/axis2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putSpectrumPng
      summary: "A bar for each frequency band, as PNG."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/axis2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/spectrum.png":
    get:
      operationId: getAudioIdSpectrumPng
      summary: "A bar for each frequency band, as PNG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/axis2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/spectrum.svg":
    get:
      operationId: getSpectrumSvg
      summary: "A bar for each frequency band, as SVG."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/axis2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postSpectrumSvg
      summary: "A bar for each frequency band, as SVG."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/axis2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putSpectrumSvg
      summary: "A bar for each frequency band, as SVG."
      parameters:
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/axis2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/spectrum.svg":
    get:
      operationId: getAudioIdSpectrumSvg
      summary: "A bar for each frequency band, as SVG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/time2"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/axis2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/spectrogram":
    get:
      operationId: getSpectrogram
      summary: "The level in each frequency band over time, as JSON."
      parameters:
        - {$ref: "#/components/parameters/count3"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/format2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Spectrogram"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postSpectrogram
      summary: "The level in each frequency band over time, as JSON."
      parameters:
        - {$ref: "#/components/parameters/count3"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/format2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Spectrogram"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putSpectrogram
      summary: "The level in each frequency band over time, as JSON."
      parameters:
        - {$ref: "#/components/parameters/count3"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/format2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Spectrogram"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/spectrogram":
    get:
      operationId: getAudioIdSpectrogram
      summary: "The level in each frequency band over time, as JSON."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/count3"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/format2"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Spectrogram"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/spectrogram.png":
    get:
      operationId: getSpectrogramPng
      summary: "The level of each frequency over time, as PNG."
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/palette"}
        - {$ref: "#/components/parameters/axis3"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postSpectrogramPng
      summary: "The level of each frequency over time, as PNG."
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/palette"}
        - {$ref: "#/components/parameters/axis3"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putSpectrogramPng
      summary: "The level of each frequency over time, as PNG."
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/palette"}
        - {$ref: "#/components/parameters/axis3"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/spectrogram.png":
    get:
      operationId: getAudioIdSpectrogramPng
      summary: "The level of each frequency over time, as PNG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/fftSize"}
        - {$ref: "#/components/parameters/window"}
        - {$ref: "#/components/parameters/bands"}
        - {$ref: "#/components/parameters/frequencyScale"}
        - {$ref: "#/components/parameters/minFrequency"}
        - {$ref: "#/components/parameters/maxFrequency"}
        - {$ref: "#/components/parameters/floor2"}
        - {$ref: "#/components/parameters/ceiling"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/palette"}
        - {$ref: "#/components/parameters/axis3"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/analysis":
    get:
      operationId: getAnalysis
      summary: "Loudness, peaks, clipping and silences, as JSON."
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Analysis"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postAnalysis
      summary: "Loudness, peaks, clipping and silences, as JSON."
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Analysis"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putAnalysis
      summary: "Loudness, peaks, clipping and silences, as JSON."
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Analysis"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/analysis":
    get:
      operationId: getAudioIdAnalysis
      summary: "Loudness, peaks, clipping and silences, as JSON."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Analysis"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/check":
    get:
      operationId: getCheck
      summary: "Holds the audio against limits, and fails if it breaks one or is damaged."
      parameters:
        - {$ref: "#/components/parameters/preset"}
        - {$ref: "#/components/parameters/minDuration"}
        - {$ref: "#/components/parameters/maxDuration"}
        - {$ref: "#/components/parameters/minLoudness"}
        - {$ref: "#/components/parameters/maxLoudness"}
        - {$ref: "#/components/parameters/maxMomentaryLoudness"}
        - {$ref: "#/components/parameters/maxShortTermLoudness"}
        - {$ref: "#/components/parameters/minLoudnessRange"}
        - {$ref: "#/components/parameters/maxLoudnessRange"}
        - {$ref: "#/components/parameters/minRms"}
        - {$ref: "#/components/parameters/maxRms"}
        - {$ref: "#/components/parameters/maxTruePeak"}
        - {$ref: "#/components/parameters/minSamplePeak"}
        - {$ref: "#/components/parameters/maxSamplePeak"}
        - {$ref: "#/components/parameters/minShortClipPeak"}
        - {$ref: "#/components/parameters/maxShortClipPeak"}
        - {$ref: "#/components/parameters/maxNoiseFloor"}
        - {$ref: "#/components/parameters/maxDcOffset"}
        - {$ref: "#/components/parameters/maxClippedSamples"}
        - {$ref: "#/components/parameters/maxLeadingSilence"}
        - {$ref: "#/components/parameters/maxTrailingSilence"}
        - {$ref: "#/components/parameters/maxSilence"}
        - {$ref: "#/components/parameters/minLeadingRoomTone"}
        - {$ref: "#/components/parameters/maxLeadingRoomTone"}
        - {$ref: "#/components/parameters/minTrailingRoomTone"}
        - {$ref: "#/components/parameters/maxTrailingRoomTone"}
        - {$ref: "#/components/parameters/sampleRate"}
        - {$ref: "#/components/parameters/channelCount"}
        - {$ref: "#/components/parameters/minBitDepth"}
        - {$ref: "#/components/parameters/bitDepth"}
        - {$ref: "#/components/parameters/minBitRate"}
        - {$ref: "#/components/parameters/maxBitRate"}
        - {$ref: "#/components/parameters/constantBitRate"}
        - {$ref: "#/components/parameters/shortClipDuration"}
        - {$ref: "#/components/parameters/allowWarnings"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Check"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "422":
          description: "The audio failed, or could not be decoded."
          content:
            application/problem+json:
              schema:
                anyOf:
                  - {$ref: "#/components/schemas/FailedCheck"}
                  - {$ref: "#/components/schemas/Problem"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postCheck
      summary: "Holds the audio against limits, and fails if it breaks one or is damaged."
      parameters:
        - {$ref: "#/components/parameters/preset"}
        - {$ref: "#/components/parameters/minDuration"}
        - {$ref: "#/components/parameters/maxDuration"}
        - {$ref: "#/components/parameters/minLoudness"}
        - {$ref: "#/components/parameters/maxLoudness"}
        - {$ref: "#/components/parameters/maxMomentaryLoudness"}
        - {$ref: "#/components/parameters/maxShortTermLoudness"}
        - {$ref: "#/components/parameters/minLoudnessRange"}
        - {$ref: "#/components/parameters/maxLoudnessRange"}
        - {$ref: "#/components/parameters/minRms"}
        - {$ref: "#/components/parameters/maxRms"}
        - {$ref: "#/components/parameters/maxTruePeak"}
        - {$ref: "#/components/parameters/minSamplePeak"}
        - {$ref: "#/components/parameters/maxSamplePeak"}
        - {$ref: "#/components/parameters/minShortClipPeak"}
        - {$ref: "#/components/parameters/maxShortClipPeak"}
        - {$ref: "#/components/parameters/maxNoiseFloor"}
        - {$ref: "#/components/parameters/maxDcOffset"}
        - {$ref: "#/components/parameters/maxClippedSamples"}
        - {$ref: "#/components/parameters/maxLeadingSilence"}
        - {$ref: "#/components/parameters/maxTrailingSilence"}
        - {$ref: "#/components/parameters/maxSilence"}
        - {$ref: "#/components/parameters/minLeadingRoomTone"}
        - {$ref: "#/components/parameters/maxLeadingRoomTone"}
        - {$ref: "#/components/parameters/minTrailingRoomTone"}
        - {$ref: "#/components/parameters/maxTrailingRoomTone"}
        - {$ref: "#/components/parameters/sampleRate"}
        - {$ref: "#/components/parameters/channelCount"}
        - {$ref: "#/components/parameters/minBitDepth"}
        - {$ref: "#/components/parameters/bitDepth"}
        - {$ref: "#/components/parameters/minBitRate"}
        - {$ref: "#/components/parameters/maxBitRate"}
        - {$ref: "#/components/parameters/constantBitRate"}
        - {$ref: "#/components/parameters/shortClipDuration"}
        - {$ref: "#/components/parameters/allowWarnings"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Check"}}}
        "422":
          description: "The audio failed, or could not be decoded."
          content:
            application/problem+json:
              schema:
                anyOf:
                  - {$ref: "#/components/schemas/FailedCheck"}
                  - {$ref: "#/components/schemas/Problem"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putCheck
      summary: "Holds the audio against limits, and fails if it breaks one or is damaged."
      parameters:
        - {$ref: "#/components/parameters/preset"}
        - {$ref: "#/components/parameters/minDuration"}
        - {$ref: "#/components/parameters/maxDuration"}
        - {$ref: "#/components/parameters/minLoudness"}
        - {$ref: "#/components/parameters/maxLoudness"}
        - {$ref: "#/components/parameters/maxMomentaryLoudness"}
        - {$ref: "#/components/parameters/maxShortTermLoudness"}
        - {$ref: "#/components/parameters/minLoudnessRange"}
        - {$ref: "#/components/parameters/maxLoudnessRange"}
        - {$ref: "#/components/parameters/minRms"}
        - {$ref: "#/components/parameters/maxRms"}
        - {$ref: "#/components/parameters/maxTruePeak"}
        - {$ref: "#/components/parameters/minSamplePeak"}
        - {$ref: "#/components/parameters/maxSamplePeak"}
        - {$ref: "#/components/parameters/minShortClipPeak"}
        - {$ref: "#/components/parameters/maxShortClipPeak"}
        - {$ref: "#/components/parameters/maxNoiseFloor"}
        - {$ref: "#/components/parameters/maxDcOffset"}
        - {$ref: "#/components/parameters/maxClippedSamples"}
        - {$ref: "#/components/parameters/maxLeadingSilence"}
        - {$ref: "#/components/parameters/maxTrailingSilence"}
        - {$ref: "#/components/parameters/maxSilence"}
        - {$ref: "#/components/parameters/minLeadingRoomTone"}
        - {$ref: "#/components/parameters/maxLeadingRoomTone"}
        - {$ref: "#/components/parameters/minTrailingRoomTone"}
        - {$ref: "#/components/parameters/maxTrailingRoomTone"}
        - {$ref: "#/components/parameters/sampleRate"}
        - {$ref: "#/components/parameters/channelCount"}
        - {$ref: "#/components/parameters/minBitDepth"}
        - {$ref: "#/components/parameters/bitDepth"}
        - {$ref: "#/components/parameters/minBitRate"}
        - {$ref: "#/components/parameters/maxBitRate"}
        - {$ref: "#/components/parameters/constantBitRate"}
        - {$ref: "#/components/parameters/shortClipDuration"}
        - {$ref: "#/components/parameters/allowWarnings"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Check"}}}
        "422":
          description: "The audio failed, or could not be decoded."
          content:
            application/problem+json:
              schema:
                anyOf:
                  - {$ref: "#/components/schemas/FailedCheck"}
                  - {$ref: "#/components/schemas/Problem"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/check":
    get:
      operationId: getAudioIdCheck
      summary: "Holds the audio against limits, and fails if it breaks one or is damaged."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/preset"}
        - {$ref: "#/components/parameters/minDuration"}
        - {$ref: "#/components/parameters/maxDuration"}
        - {$ref: "#/components/parameters/minLoudness"}
        - {$ref: "#/components/parameters/maxLoudness"}
        - {$ref: "#/components/parameters/maxMomentaryLoudness"}
        - {$ref: "#/components/parameters/maxShortTermLoudness"}
        - {$ref: "#/components/parameters/minLoudnessRange"}
        - {$ref: "#/components/parameters/maxLoudnessRange"}
        - {$ref: "#/components/parameters/minRms"}
        - {$ref: "#/components/parameters/maxRms"}
        - {$ref: "#/components/parameters/maxTruePeak"}
        - {$ref: "#/components/parameters/minSamplePeak"}
        - {$ref: "#/components/parameters/maxSamplePeak"}
        - {$ref: "#/components/parameters/minShortClipPeak"}
        - {$ref: "#/components/parameters/maxShortClipPeak"}
        - {$ref: "#/components/parameters/maxNoiseFloor"}
        - {$ref: "#/components/parameters/maxDcOffset"}
        - {$ref: "#/components/parameters/maxClippedSamples"}
        - {$ref: "#/components/parameters/maxLeadingSilence"}
        - {$ref: "#/components/parameters/maxTrailingSilence"}
        - {$ref: "#/components/parameters/maxSilence"}
        - {$ref: "#/components/parameters/minLeadingRoomTone"}
        - {$ref: "#/components/parameters/maxLeadingRoomTone"}
        - {$ref: "#/components/parameters/minTrailingRoomTone"}
        - {$ref: "#/components/parameters/maxTrailingRoomTone"}
        - {$ref: "#/components/parameters/sampleRate"}
        - {$ref: "#/components/parameters/channelCount"}
        - {$ref: "#/components/parameters/minBitDepth"}
        - {$ref: "#/components/parameters/bitDepth"}
        - {$ref: "#/components/parameters/minBitRate"}
        - {$ref: "#/components/parameters/maxBitRate"}
        - {$ref: "#/components/parameters/constantBitRate"}
        - {$ref: "#/components/parameters/shortClipDuration"}
        - {$ref: "#/components/parameters/allowWarnings"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Check"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "422":
          description: "The audio failed, or could not be decoded."
          content:
            application/problem+json:
              schema:
                anyOf:
                  - {$ref: "#/components/schemas/FailedCheck"}
                  - {$ref: "#/components/schemas/Problem"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/check.png":
    get:
      operationId: getCheckPng
      summary: "Loudness over time against the limits of a check, as PNG."
      parameters:
        - {$ref: "#/components/parameters/preset"}
        - {$ref: "#/components/parameters/minDuration"}
        - {$ref: "#/components/parameters/maxDuration"}
        - {$ref: "#/components/parameters/minLoudness"}
        - {$ref: "#/components/parameters/maxLoudness"}
        - {$ref: "#/components/parameters/maxMomentaryLoudness"}
        - {$ref: "#/components/parameters/maxShortTermLoudness"}
        - {$ref: "#/components/parameters/minLoudnessRange"}
        - {$ref: "#/components/parameters/maxLoudnessRange"}
        - {$ref: "#/components/parameters/minRms"}
        - {$ref: "#/components/parameters/maxRms"}
        - {$ref: "#/components/parameters/maxTruePeak"}
        - {$ref: "#/components/parameters/minSamplePeak"}
        - {$ref: "#/components/parameters/maxSamplePeak"}
        - {$ref: "#/components/parameters/minShortClipPeak"}
        - {$ref: "#/components/parameters/maxShortClipPeak"}
        - {$ref: "#/components/parameters/maxNoiseFloor"}
        - {$ref: "#/components/parameters/maxDcOffset"}
        - {$ref: "#/components/parameters/maxClippedSamples"}
        - {$ref: "#/components/parameters/maxLeadingSilence"}
        - {$ref: "#/components/parameters/maxTrailingSilence"}
        - {$ref: "#/components/parameters/maxSilence"}
        - {$ref: "#/components/parameters/minLeadingRoomTone"}
        - {$ref: "#/components/parameters/maxLeadingRoomTone"}
        - {$ref: "#/components/parameters/minTrailingRoomTone"}
        - {$ref: "#/components/parameters/maxTrailingRoomTone"}
        - {$ref: "#/components/parameters/sampleRate"}
        - {$ref: "#/components/parameters/channelCount"}
        - {$ref: "#/components/parameters/minBitDepth"}
        - {$ref: "#/components/parameters/bitDepth"}
        - {$ref: "#/components/parameters/minBitRate"}
        - {$ref: "#/components/parameters/maxBitRate"}
        - {$ref: "#/components/parameters/constantBitRate"}
        - {$ref: "#/components/parameters/shortClipDuration"}
        - {$ref: "#/components/parameters/allowWarnings"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/width3"}
        - {$ref: "#/components/parameters/height2"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postCheckPng
      summary: "Loudness over time against the limits of a check, as PNG."
      parameters:
        - {$ref: "#/components/parameters/preset"}
        - {$ref: "#/components/parameters/minDuration"}
        - {$ref: "#/components/parameters/maxDuration"}
        - {$ref: "#/components/parameters/minLoudness"}
        - {$ref: "#/components/parameters/maxLoudness"}
        - {$ref: "#/components/parameters/maxMomentaryLoudness"}
        - {$ref: "#/components/parameters/maxShortTermLoudness"}
        - {$ref: "#/components/parameters/minLoudnessRange"}
        - {$ref: "#/components/parameters/maxLoudnessRange"}
        - {$ref: "#/components/parameters/minRms"}
        - {$ref: "#/components/parameters/maxRms"}
        - {$ref: "#/components/parameters/maxTruePeak"}
        - {$ref: "#/components/parameters/minSamplePeak"}
        - {$ref: "#/components/parameters/maxSamplePeak"}
        - {$ref: "#/components/parameters/minShortClipPeak"}
        - {$ref: "#/components/parameters/maxShortClipPeak"}
        - {$ref: "#/components/parameters/maxNoiseFloor"}
        - {$ref: "#/components/parameters/maxDcOffset"}
        - {$ref: "#/components/parameters/maxClippedSamples"}
        - {$ref: "#/components/parameters/maxLeadingSilence"}
        - {$ref: "#/components/parameters/maxTrailingSilence"}
        - {$ref: "#/components/parameters/maxSilence"}
        - {$ref: "#/components/parameters/minLeadingRoomTone"}
        - {$ref: "#/components/parameters/maxLeadingRoomTone"}
        - {$ref: "#/components/parameters/minTrailingRoomTone"}
        - {$ref: "#/components/parameters/maxTrailingRoomTone"}
        - {$ref: "#/components/parameters/sampleRate"}
        - {$ref: "#/components/parameters/channelCount"}
        - {$ref: "#/components/parameters/minBitDepth"}
        - {$ref: "#/components/parameters/bitDepth"}
        - {$ref: "#/components/parameters/minBitRate"}
        - {$ref: "#/components/parameters/maxBitRate"}
        - {$ref: "#/components/parameters/constantBitRate"}
        - {$ref: "#/components/parameters/shortClipDuration"}
        - {$ref: "#/components/parameters/allowWarnings"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/width3"}
        - {$ref: "#/components/parameters/height2"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putCheckPng
      summary: "Loudness over time against the limits of a check, as PNG."
      parameters:
        - {$ref: "#/components/parameters/preset"}
        - {$ref: "#/components/parameters/minDuration"}
        - {$ref: "#/components/parameters/maxDuration"}
        - {$ref: "#/components/parameters/minLoudness"}
        - {$ref: "#/components/parameters/maxLoudness"}
        - {$ref: "#/components/parameters/maxMomentaryLoudness"}
        - {$ref: "#/components/parameters/maxShortTermLoudness"}
        - {$ref: "#/components/parameters/minLoudnessRange"}
        - {$ref: "#/components/parameters/maxLoudnessRange"}
        - {$ref: "#/components/parameters/minRms"}
        - {$ref: "#/components/parameters/maxRms"}
        - {$ref: "#/components/parameters/maxTruePeak"}
        - {$ref: "#/components/parameters/minSamplePeak"}
        - {$ref: "#/components/parameters/maxSamplePeak"}
        - {$ref: "#/components/parameters/minShortClipPeak"}
        - {$ref: "#/components/parameters/maxShortClipPeak"}
        - {$ref: "#/components/parameters/maxNoiseFloor"}
        - {$ref: "#/components/parameters/maxDcOffset"}
        - {$ref: "#/components/parameters/maxClippedSamples"}
        - {$ref: "#/components/parameters/maxLeadingSilence"}
        - {$ref: "#/components/parameters/maxTrailingSilence"}
        - {$ref: "#/components/parameters/maxSilence"}
        - {$ref: "#/components/parameters/minLeadingRoomTone"}
        - {$ref: "#/components/parameters/maxLeadingRoomTone"}
        - {$ref: "#/components/parameters/minTrailingRoomTone"}
        - {$ref: "#/components/parameters/maxTrailingRoomTone"}
        - {$ref: "#/components/parameters/sampleRate"}
        - {$ref: "#/components/parameters/channelCount"}
        - {$ref: "#/components/parameters/minBitDepth"}
        - {$ref: "#/components/parameters/bitDepth"}
        - {$ref: "#/components/parameters/minBitRate"}
        - {$ref: "#/components/parameters/maxBitRate"}
        - {$ref: "#/components/parameters/constantBitRate"}
        - {$ref: "#/components/parameters/shortClipDuration"}
        - {$ref: "#/components/parameters/allowWarnings"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/width3"}
        - {$ref: "#/components/parameters/height2"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/check.png":
    get:
      operationId: getAudioIdCheckPng
      summary: "Loudness over time against the limits of a check, as PNG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/preset"}
        - {$ref: "#/components/parameters/minDuration"}
        - {$ref: "#/components/parameters/maxDuration"}
        - {$ref: "#/components/parameters/minLoudness"}
        - {$ref: "#/components/parameters/maxLoudness"}
        - {$ref: "#/components/parameters/maxMomentaryLoudness"}
        - {$ref: "#/components/parameters/maxShortTermLoudness"}
        - {$ref: "#/components/parameters/minLoudnessRange"}
        - {$ref: "#/components/parameters/maxLoudnessRange"}
        - {$ref: "#/components/parameters/minRms"}
        - {$ref: "#/components/parameters/maxRms"}
        - {$ref: "#/components/parameters/maxTruePeak"}
        - {$ref: "#/components/parameters/minSamplePeak"}
        - {$ref: "#/components/parameters/maxSamplePeak"}
        - {$ref: "#/components/parameters/minShortClipPeak"}
        - {$ref: "#/components/parameters/maxShortClipPeak"}
        - {$ref: "#/components/parameters/maxNoiseFloor"}
        - {$ref: "#/components/parameters/maxDcOffset"}
        - {$ref: "#/components/parameters/maxClippedSamples"}
        - {$ref: "#/components/parameters/maxLeadingSilence"}
        - {$ref: "#/components/parameters/maxTrailingSilence"}
        - {$ref: "#/components/parameters/maxSilence"}
        - {$ref: "#/components/parameters/minLeadingRoomTone"}
        - {$ref: "#/components/parameters/maxLeadingRoomTone"}
        - {$ref: "#/components/parameters/minTrailingRoomTone"}
        - {$ref: "#/components/parameters/maxTrailingRoomTone"}
        - {$ref: "#/components/parameters/sampleRate"}
        - {$ref: "#/components/parameters/channelCount"}
        - {$ref: "#/components/parameters/minBitDepth"}
        - {$ref: "#/components/parameters/bitDepth"}
        - {$ref: "#/components/parameters/minBitRate"}
        - {$ref: "#/components/parameters/maxBitRate"}
        - {$ref: "#/components/parameters/constantBitRate"}
        - {$ref: "#/components/parameters/shortClipDuration"}
        - {$ref: "#/components/parameters/allowWarnings"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/clipThreshold"}
        - {$ref: "#/components/parameters/silenceThreshold"}
        - {$ref: "#/components/parameters/silenceDuration"}
        - {$ref: "#/components/parameters/width3"}
        - {$ref: "#/components/parameters/height2"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/diff":
    get:
      operationId: getDiff
      summary: "Whether NEW has the same sound as OLD, and where and how it differs."
      parameters:
        - {$ref: "#/components/parameters/match"}
        - {$ref: "#/components/parameters/ignore"}
        - {$ref: "#/components/parameters/tolerance"}
        - {$ref: "#/components/parameters/envelopeTolerance"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/against"}
        - {$ref: "#/components/parameters/againstUrl"}
        - {$ref: "#/components/parameters/againstTrack"}
        - {$ref: "#/components/parameters/againstToken"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Diff"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postDiff
      summary: "Whether NEW has the same sound as OLD, and where and how it differs."
      parameters:
        - {$ref: "#/components/parameters/match"}
        - {$ref: "#/components/parameters/ignore"}
        - {$ref: "#/components/parameters/tolerance"}
        - {$ref: "#/components/parameters/envelopeTolerance"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/against"}
        - {$ref: "#/components/parameters/againstUrl"}
        - {$ref: "#/components/parameters/againstTrack"}
        - {$ref: "#/components/parameters/againstToken"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/NewAndOld"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Diff"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putDiff
      summary: "Whether NEW has the same sound as OLD, and where and how it differs."
      parameters:
        - {$ref: "#/components/parameters/match"}
        - {$ref: "#/components/parameters/ignore"}
        - {$ref: "#/components/parameters/tolerance"}
        - {$ref: "#/components/parameters/envelopeTolerance"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/against"}
        - {$ref: "#/components/parameters/againstUrl"}
        - {$ref: "#/components/parameters/againstTrack"}
        - {$ref: "#/components/parameters/againstToken"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/NewAndOld"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Diff"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/diff":
    get:
      operationId: getAudioIdDiff
      summary: "Whether NEW has the same sound as OLD, and where and how it differs."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/match"}
        - {$ref: "#/components/parameters/ignore"}
        - {$ref: "#/components/parameters/tolerance"}
        - {$ref: "#/components/parameters/envelopeTolerance"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/against"}
        - {$ref: "#/components/parameters/againstUrl"}
        - {$ref: "#/components/parameters/againstTrack"}
        - {$ref: "#/components/parameters/againstToken"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Diff"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/diff.png":
    get:
      operationId: getDiffPng
      summary: "Both waveforms aligned, with their difference below, as PNG."
      parameters:
        - {$ref: "#/components/parameters/match"}
        - {$ref: "#/components/parameters/ignore"}
        - {$ref: "#/components/parameters/tolerance"}
        - {$ref: "#/components/parameters/envelopeTolerance"}
        - {$ref: "#/components/parameters/width3"}
        - {$ref: "#/components/parameters/height2"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/against"}
        - {$ref: "#/components/parameters/againstUrl"}
        - {$ref: "#/components/parameters/againstTrack"}
        - {$ref: "#/components/parameters/againstToken"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postDiffPng
      summary: "Both waveforms aligned, with their difference below, as PNG."
      parameters:
        - {$ref: "#/components/parameters/match"}
        - {$ref: "#/components/parameters/ignore"}
        - {$ref: "#/components/parameters/tolerance"}
        - {$ref: "#/components/parameters/envelopeTolerance"}
        - {$ref: "#/components/parameters/width3"}
        - {$ref: "#/components/parameters/height2"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/against"}
        - {$ref: "#/components/parameters/againstUrl"}
        - {$ref: "#/components/parameters/againstTrack"}
        - {$ref: "#/components/parameters/againstToken"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/NewAndOld"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putDiffPng
      summary: "Both waveforms aligned, with their difference below, as PNG."
      parameters:
        - {$ref: "#/components/parameters/match"}
        - {$ref: "#/components/parameters/ignore"}
        - {$ref: "#/components/parameters/tolerance"}
        - {$ref: "#/components/parameters/envelopeTolerance"}
        - {$ref: "#/components/parameters/width3"}
        - {$ref: "#/components/parameters/height2"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/against"}
        - {$ref: "#/components/parameters/againstUrl"}
        - {$ref: "#/components/parameters/againstTrack"}
        - {$ref: "#/components/parameters/againstToken"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/NewAndOld"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/diff.png":
    get:
      operationId: getAudioIdDiffPng
      summary: "Both waveforms aligned, with their difference below, as PNG."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/match"}
        - {$ref: "#/components/parameters/ignore"}
        - {$ref: "#/components/parameters/tolerance"}
        - {$ref: "#/components/parameters/envelopeTolerance"}
        - {$ref: "#/components/parameters/width3"}
        - {$ref: "#/components/parameters/height2"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/against"}
        - {$ref: "#/components/parameters/againstUrl"}
        - {$ref: "#/components/parameters/againstTrack"}
        - {$ref: "#/components/parameters/againstToken"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/peaks.events":
    get:
      operationId: getPeaksEvents
      summary: "Progress events, and then the JSON of peaks as a loaded event, or a failed one."
      parameters:
        - {$ref: "#/components/parameters/count"}
        - {$ref: "#/components/parameters/perSecond"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/tint"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/tags"}
        - {$ref: "#/components/parameters/format"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/live"}
        - {$ref: "#/components/parameters/last"}
      responses:
        "200": {description: OK, content: {text/event-stream: {schema: {type: string}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    post:
      operationId: postPeaksEvents
      summary: "Progress events, and then the JSON of peaks as a loaded event, or a failed one."
      parameters:
        - {$ref: "#/components/parameters/count"}
        - {$ref: "#/components/parameters/perSecond"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/tint"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/tags"}
        - {$ref: "#/components/parameters/format"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {text/event-stream: {schema: {type: string}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    put:
      operationId: putPeaksEvents
      summary: "Progress events, and then the JSON of peaks as a loaded event, or a failed one."
      parameters:
        - {$ref: "#/components/parameters/count"}
        - {$ref: "#/components/parameters/perSecond"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/tint"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/tags"}
        - {$ref: "#/components/parameters/format"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
      requestBody: {$ref: "#/components/requestBodies/Audio"}
      responses:
        "200": {description: OK, content: {text/event-stream: {schema: {type: string}}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/peaks.events":
    get:
      operationId: getAudioIdPeaksEvents
      summary: "Progress events, and then the JSON of peaks as a loaded event, or a failed one."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/count"}
        - {$ref: "#/components/parameters/perSecond"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/tint"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/tags"}
        - {$ref: "#/components/parameters/format"}
        - {$ref: "#/components/parameters/samplesPerPixel"}
        - {$ref: "#/components/parameters/pixelsPerSecond"}
        - {$ref: "#/components/parameters/bits"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {text/event-stream: {schema: {type: string}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/source":
    get:
      operationId: getSource
      summary: "The stored bytes, for playback. Takes Range."
      parameters:
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {"*/*": {schema: {type: string, format: binary}}}}
        "206":
          description: "The range that was asked for."
          content: {"*/*": {schema: {type: string, format: binary}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/source":
    get:
      operationId: getAudioIdSource
      summary: "The stored bytes, for playback. Takes Range."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {"*/*": {schema: {type: string, format: binary}}}}
        "206":
          description: "The range that was asked for."
          content: {"*/*": {schema: {type: string, format: binary}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/embed":
    get:
      operationId: getEmbed
      summary: "A page that holds the player, for an iframe."
      parameters:
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/controls"}
        - {$ref: "#/components/parameters/exclusive"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
        - {$ref: "#/components/parameters/url"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/store"}
      responses:
        "200": {description: OK, content: {text/html: {schema: {type: string}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/embed":
    get:
      operationId: getAudioIdEmbed
      summary: "A page that holds the player, for an iframe."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/style"}
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/padding"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/unplayedColor"}
        - {$ref: "#/components/parameters/time"}
        - {$ref: "#/components/parameters/progress"}
        - {$ref: "#/components/parameters/movement"}
        - {$ref: "#/components/parameters/boost"}
        - {$ref: "#/components/parameters/marker"}
        - {$ref: "#/components/parameters/selection"}
        - {$ref: "#/components/parameters/axis"}
        - {$ref: "#/components/parameters/direction"}
        - {$ref: "#/components/parameters/span"}
        - {$ref: "#/components/parameters/chapters"}
        - {$ref: "#/components/parameters/tint2"}
        - {$ref: "#/components/parameters/bandColors"}
        - {$ref: "#/components/parameters/crossovers"}
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/measure"}
        - {$ref: "#/components/parameters/normalize"}
        - {$ref: "#/components/parameters/scale"}
        - {$ref: "#/components/parameters/floor"}
        - {$ref: "#/components/parameters/contrast"}
        - {$ref: "#/components/parameters/bins"}
        - {$ref: "#/components/parameters/resample"}
        - {$ref: "#/components/parameters/channels"}
        - {$ref: "#/components/parameters/count2"}
        - {$ref: "#/components/parameters/spacing"}
        - {$ref: "#/components/parameters/barWidth"}
        - {$ref: "#/components/parameters/cornerRadius"}
        - {$ref: "#/components/parameters/thickness"}
        - {$ref: "#/components/parameters/dotSize"}
        - {$ref: "#/components/parameters/innerRadius"}
        - {$ref: "#/components/parameters/strength"}
        - {$ref: "#/components/parameters/frequency"}
        - {$ref: "#/components/parameters/phase"}
        - {$ref: "#/components/parameters/envelope"}
        - {$ref: "#/components/parameters/layers"}
        - {$ref: "#/components/parameters/layerOffset"}
        - {$ref: "#/components/parameters/layerPhase"}
        - {$ref: "#/components/parameters/fade"}
        - {$ref: "#/components/parameters/period"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/controls"}
        - {$ref: "#/components/parameters/exclusive"}
        - {$ref: "#/components/parameters/subtitle"}
        - {$ref: "#/components/parameters/cover"}
        - {$ref: "#/components/parameters/track"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/token"}
        - {$ref: "#/components/parameters/expires"}
        - {$ref: "#/components/parameters/signature"}
      responses:
        "200": {description: OK, content: {text/html: {schema: {type: string}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/wave.png":
    get:
      operationId: getWavePng
      summary: "A decorative sine wave, as a PNG."
      parameters:
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/dpr"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/thickness2"}
        - {$ref: "#/components/parameters/strength2"}
        - {$ref: "#/components/parameters/frequency2"}
        - {$ref: "#/components/parameters/phase2"}
        - {$ref: "#/components/parameters/envelope2"}
        - {$ref: "#/components/parameters/layers2"}
        - {$ref: "#/components/parameters/layerOffset2"}
        - {$ref: "#/components/parameters/layerPhase2"}
        - {$ref: "#/components/parameters/fade2"}
        - {$ref: "#/components/parameters/period2"}
        - {$ref: "#/components/parameters/time3"}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/wave.svg":
    get:
      operationId: getWaveSvg
      summary: "A decorative sine wave, as an SVG that moves by itself."
      parameters:
        - {$ref: "#/components/parameters/width"}
        - {$ref: "#/components/parameters/height"}
        - {$ref: "#/components/parameters/title"}
        - {$ref: "#/components/parameters/background"}
        - {$ref: "#/components/parameters/color"}
        - {$ref: "#/components/parameters/thickness2"}
        - {$ref: "#/components/parameters/strength2"}
        - {$ref: "#/components/parameters/frequency2"}
        - {$ref: "#/components/parameters/phase2"}
        - {$ref: "#/components/parameters/envelope2"}
        - {$ref: "#/components/parameters/layers2"}
        - {$ref: "#/components/parameters/layerOffset2"}
        - {$ref: "#/components/parameters/layerPhase2"}
        - {$ref: "#/components/parameters/fade2"}
        - {$ref: "#/components/parameters/period2"}
        - {$ref: "#/components/parameters/time3"}
      responses:
        "200": {description: OK, content: {image/svg+xml: {schema: {type: string, format: binary}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio":
    post:
      operationId: postAudio
      summary: "Stores the body, or the audio at the JSON's url."
      parameters:
        - {$ref: "#/components/parameters/store"}
        - {$ref: "#/components/parameters/pin"}
        - {$ref: "#/components/parameters/cacheKey"}
        - {$ref: "#/components/parameters/refresh"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/track"}
      requestBody: {$ref: "#/components/requestBodies/AudioOrURL"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Description"}}}
        "201":
          description: "The audio is new."
          content: {application/json: {schema: {$ref: "#/components/schemas/Description"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}":
    get:
      operationId: getAudioId
      summary: "Describes stored audio."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/linkExpires"}
        - {$ref: "#/components/parameters/track"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Description"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteAudioId
      summary: "Removes the audio, its pin, its URLs and all that was derived from it."
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "204": {description: OK}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/audio/{id}/pin":
    put:
      operationId: putAudioIdPin
      summary: "Exempts what is stored from eviction."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/pin"}
        - {$ref: "#/components/parameters/linkExpires"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Description"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteAudioIdPin
      summary: "Lets the audio be evicted again."
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/linkExpires"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Description"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/v1/cache":
    get:
      operationId: getCache
      summary: "How full the store is."
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Usage"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteCache
      summary: "Removes all that is not pinned."
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Usage"}}}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/healthz":
    get:
      operationId: getHealthz
      summary: "Whether the service is alive."
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/readyz":
    get:
      operationId: getReadyz
      summary: "Whether the service wants requests."
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/metrics":
    get:
      operationId: getMetrics
      summary: "Figures for Prometheus."
      responses:
        "200": {description: OK, content: {text/plain: {schema: {type: string}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/":
    get:
      operationId: get
      summary: "The playground."
      responses:
        "200": {description: OK, content: {text/html: {schema: {type: string}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/player.js":
    get:
      operationId: getPlayerJs
      summary: "The player component."
      responses:
        "200": {description: OK, content: {text/javascript: {schema: {type: string}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
  "/openapi.yaml":
    get:
      operationId: getOpenapiYaml
      summary: "This description."
      responses:
        "200":
          description: OK
          content: {application/yaml: {schema: {type: string, format: binary}}}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Problem"}
        "5XX": {$ref: "#/components/responses/Problem"}
components:
  securitySchemes: {key: {type: http, scheme: bearer, description: "One of WAVECREST_API_KEYS."}}
  parameters:
    id:
      name: id
      in: path
      required: true
      description: "The file's SHA-256 in hex, or demo."
      schema: {type: string, pattern: "^([0-9a-fA-F]{64}|demo)$"}
      example: demo
    count:
      name: count
      in: query
      description: "The number of buckets. Default 200, or 8000 for wavesurfer."
      schema: {type: integer, minimum: 1, maximum: 1000000}
    perSecond:
      name: perSecond
      in: query
      description: "Buckets a second, in place of count. They do not drift."
      schema: {type: number, minimum: 0.001, maximum: 1000000}
    start:
      name: start
      in: query
      description: "Where the range begins. Default 0."
      schema: {type: string, examples: ["12.5"]}
    end:
      name: end
      in: query
      description: "Where the range ends. Default, and at most, the end of the audio."
      schema: {type: string, examples: ["12.5"]}
    normalize:
      name: normalize
      in: query
      description: "Scales so that the largest value in range is 1; with file, the largest of the whole audio, so that tiles match. Default true, but false with scale=db."
      schema: {type: string, enum: ["true", "false", file]}
    scale:
      name: scale
      in: query
      description: "With db, floor to 0 dB becomes 0 to 1. Default linear."
      schema: {type: string, enum: [linear, db]}
    floor:
      name: floor
      in: query
      description: "The level in dB that becomes 0 with scale=db. Default -60."
      schema: {type: number, minimum: -200, maximum: -1}
    contrast:
      name: contrast
      in: query
      description: "With auto, spreads the levels of long, even material, so that its structure shows. Default none, but auto on a card."
      schema: {type: string, enum: [none, auto]}
    bins:
      name: bins
      in: query
      description: "Measures this many buckets, and pools them into count."
      schema: {type: integer, minimum: 1, maximum: 1000000}
    resample:
      name: resample
      in: query
      description: "How bins are pooled. Default peak."
      schema: {type: string, enum: [peak, mean]}
    channels:
      name: channels
      in: query
      description: "All channels as one, or each apart. Default merged."
      schema: {type: string, enum: [merged, split]}
    tint:
      name: tint
      in: query
      description: "With bands, adds bandLevels: the RMS of the lows, the mids and the highs. Default none."
      schema: {type: string, enum: [none, bands]}
    crossovers:
      name: crossovers
      in: query
      description: "With tint, the hertz at which lows end and highs begin. Default 250,2500, which is stored."
      schema: {type: string, examples: ["600,4000"]}
    tags:
      name: tags
      in: query
      description: "Adds the file's tags and chapters. Default false."
      schema: {type: boolean}
    format:
      name: format
      in: query
      description: "The form of the reply. Default native."
      schema:
        type: string
        enum: [native, wavesurfer, audiowaveform, telegram, discord, whatsapp, matrix, waveformkit]
    samplesPerPixel:
      name: samplesPerPixel
      in: query
      description: "Frames in each point of audiowaveform's data. Default 256."
      schema: {type: integer, minimum: 1, maximum: 2147483647}
    pixelsPerSecond:
      name: pixelsPerSecond
      in: query
      description: "Points a second, in place of samplesPerPixel."
      schema: {type: integer, minimum: 1, maximum: 1000000}
    bits:
      name: bits
      in: query
      description: "The size of audiowaveform's values. Default 8, which peaks.js needs."
      schema: {type: string, enum: ["8", "16"]}
    track:
      name: track
      in: query
      description: "The sound track to read, counted from 1. A list such as 1,2 measures several as the channels of one programme. Default the file's own choice."
      schema: {type: string, examples: ["1"]}
    wait:
      name: wait
      in: query
      description: "Answers after this long, or once the range is known, with what has been measured so far. Default as long as the whole audio takes."
      schema: {type: string, examples: ["12.5"]}
    linkExpires:
      name: linkExpires
      in: query
      description: "How long the links and the token in a reply to a key last. Default for ever."
      schema: {type: string, examples: ["1h"]}
    token:
      name: token
      in: query
      description: "Allows some views of one audio."
      schema: {type: string, examples: ["0~peaks~MAC"]}
    expires:
      name: expires
      in: query
      description: "When the signature ends, in Unix seconds."
      schema: {type: string, examples: ["1893456000"]}
    signature:
      name: signature
      in: query
      description: "Allows this one request. It comes last."
      schema: {type: string, examples: [MAC]}
    url:
      name: url
      in: query
      description: "The http or https address of the audio."
      schema: {type: string, examples: ["https://example.com/episode.mp3"]}
    cacheKey:
      name: cacheKey
      in: query
      description: "Stands in for the URL's query, so that presigned URLs of one object share an entry."
      schema: {type: string, examples: [episode-12]}
    store:
      name: store
      in: query
      description: "What is kept. Default source, or summary if KEEP_SOURCE is false."
      schema: {type: string, enum: [source, summary, none]}
    live:
      name: live
      in: query
      description: "Follows a stream, a live playlist or a growing file, and shows it as it is now. Default false."
      schema: {type: boolean}
    last:
      name: last
      in: query
      description: "With live, shows only this many of the latest seconds. Default all that are kept."
      schema: {type: string, examples: ["12.5"]}
    pin:
      name: pin
      in: query
      description: "Exempts what is stored, or the summary alone, from eviction."
      schema: {type: string, enum: ["true", "false", summary]}
    style:
      name: style
      in: query
      description: "How the levels are drawn. Default mirroredBars."
      schema:
        type: string
        enum: [bars, mirroredBars, dancingBars, line, dots, circular, scrubber, classic, wave]
    width:
      name: width
      in: query
      description: "The width in points. Default 800, or 400 for a circle."
      schema: {type: integer, minimum: 1, maximum: 32000}
    height:
      name: height
      in: query
      description: "The height in points. Default 160, or 400 for a circle."
      schema: {type: integer, minimum: 1, maximum: 32000}
    dpr:
      name: dpr
      in: query
      description: "Pixels to a point. Default 1."
      schema: {type: number, minimum: 1, maximum: 4}
    background:
      name: background
      in: query
      description: "The colour or gradient behind the picture. Default transparent."
      schema: {type: string, examples: ["2f7cf6"]}
    padding:
      name: padding
      in: query
      description: "Points of room on each side of the drawing. Default 0."
      schema: {type: number, minimum: 0, maximum: 16000}
    color:
      name: color
      in: query
      description: "The colour. A comma list is a gradient, or colours a wave's layers in turn. Default 2f7cf6."
      schema: {type: string, examples: ["2f7cf6"]}
    unplayedColor:
      name: unplayedColor
      in: query
      description: "The colour or gradient beyond the playhead. Default 74787f at 80 %."
      schema: {type: string, examples: ["2f7cf6"]}
    time:
      name: time
      in: query
      description: "The playhead, in the audio's own time. Default none."
      schema: {type: string, examples: ["12.5"]}
    progress:
      name: progress
      in: query
      description: "The playhead, as a share of the visible range. Default none."
      schema: {type: number, minimum: 0, maximum: 1}
    movement:
      name: movement
      in: query
      description: "How the picture answers to the playhead. Default progress."
      schema: {type: string, enum: [progress, reactive, combined, idle]}
    boost:
      name: boost
      in: query
      description: "How much the level at the playhead lifts the bars. Default 1.5 for reactive, 1 for combined."
      schema: {type: number, minimum: 0, maximum: 100}
    marker:
      name: marker
      in: query
      description: "A point or a region, with a colour and a label."
      schema: {type: array, items: {type: string, examples: ["2-5.5,orange,Verse 1"]}}
    selection:
      name: selection
      in: query
      description: "A stretch of time to show as selected. Default none."
      schema: {type: string, examples: ["2-5.5"]}
    axis:
      name: axis
      in: query
      description: "Draws a time ruler below the waveform. Default false."
      schema: {type: boolean}
    direction:
      name: direction
      in: query
      description: "With rtl, time runs from right to left. Default ltr."
      schema: {type: string, enum: [ltr, rtl]}
    span:
      name: span
      in: query
      description: "Draws exactly this many seconds from start, with silence after a shorter clip. Default none."
      schema: {type: string, examples: ["12.5"]}
    chapters:
      name: chapters
      in: query
      description: "Divides the waveform into the file's chapters. Default false."
      schema: {type: boolean}
    tint2:
      name: tint
      in: query
      description: "Colours by frequency: bands draws lows, mids and highs as layers, and spectrum colours each bar by where its energy lies. Default none."
      schema: {type: string, enum: [none, bands, spectrum]}
    bandColors:
      name: bandColors
      in: query
      description: "With tint, the colours of the lows, the mids and the highs. Default 2f7cf6,dc267f,f5a800."
      schema: {type: string, examples: ["navy,orange,white"]}
    measure:
      name: measure
      in: query
      description: "What the height of a bar shows. Default rms."
      schema: {type: string, enum: [rms, peak]}
    count2:
      name: count
      in: query
      description: "The number of bars or points. A default is lowered to what fits. Default 100 for bars, mirroredBars; 32 for dancingBars; 200 for line; 60 for dots; 64 for circular."
      schema: {type: integer, minimum: 1, maximum: 100000}
    spacing:
      name: spacing
      in: query
      description: "Points between bars. Default 2 for bars, mirroredBars, scrubber; 3 for dancingBars; 4 for dots."
      schema: {type: number, minimum: 0, maximum: 1000}
    barWidth:
      name: barWidth
      in: query
      description: "The width of a bar in points. Default automatic for bars, mirroredBars, dancingBars; 3 for circular, scrubber."
      schema: {type: number, minimum: 0.5, maximum: 1000}
    cornerRadius:
      name: cornerRadius
      in: query
      description: "Rounds the corners of the bars. Default 1.5 for bars, mirroredBars; 2 for dancingBars."
      schema: {type: number, minimum: 0, maximum: 1000}
    thickness:
      name: thickness
      in: query
      description: "The height of a line in silence, in points. Default 2 for line. The width of a wave's stroke in points. Default 5 for wave."
      schema: {type: number, minimum: 0.1, maximum: 1000}
    dotSize:
      name: dotSize
      in: query
      description: "The width of a dot in points. Default 4 for dots."
      schema: {type: number, minimum: 0.5, maximum: 1000}
    innerRadius:
      name: innerRadius
      in: query
      description: "The radius of the hole, as a fraction of the circle's. Default 0.45 for circular."
      schema: {type: number, minimum: 0, maximum: 1}
    strength:
      name: strength
      in: query
      description: "The height of a wave's crests in points, lowered to what fits. Default 50 for wave."
      schema: {type: number, minimum: 0, maximum: 16000}
    frequency:
      name: frequency
      in: query
      description: "A wave's radians across the width. Default 30 for wave."
      schema: {type: number, minimum: 0, maximum: 500}
    phase:
      name: phase
      in: query
      description: "A wave's phase in radians. Default 0 for wave."
      schema: {type: number, minimum: -1000000, maximum: 1000000}
    envelope:
      name: envelope
      in: query
      description: "Whether a wave flattens towards its ends. Default parabola for wave."
      schema: {type: string, enum: [parabola, none]}
    layers:
      name: layers
      in: query
      description: "The number of waves, rising in opacity. Default 1 for wave."
      schema: {type: integer, minimum: 1, maximum: 50}
    layerOffset:
      name: layerOffset
      in: query
      description: "Points from one layer down to the next. Default 0 for wave."
      schema: {type: number, minimum: -16000, maximum: 16000}
    layerPhase:
      name: layerPhase
      in: query
      description: "Radians from one layer to the next. Default 0.6 for wave."
      schema: {type: number, minimum: -1000, maximum: 1000}
    fade:
      name: fade
      in: query
      description: "Fades both ends of a wave to clear. Default false for wave."
      schema: {type: boolean}
    period:
      name: period
      in: query
      description: "Seconds in which a wave advances one cycle; 0 stands still. Default 1 for wave."
      schema: {type: number, minimum: 0, maximum: 3600}
    title:
      name: title
      in: query
      description: "The accessible name of the SVG."
      schema: {type: string, examples: ["Episode 12"]}
    title2:
      name: title
      in: query
      description: "The heading. Default the tag title."
      schema: {type: string, examples: ["Episode 12"]}
    subtitle:
      name: subtitle
      in: query
      description: "The line under the title. Default the tags artist and album."
      schema: {type: string, examples: ["The Listening Room"]}
    cover:
      name: cover
      in: query
      description: "The URL of a JPEG or PNG, or for the command its path. False leaves the cover out. Default the one in the tags."
      schema: {type: string, examples: ["false"]}
    width2:
      name: width
      in: query
      description: "The width in pixels, to which the card shrinks. Default 1200."
      schema: {type: integer, minimum: 1, maximum: 1200}
    background2:
      name: background
      in: query
      description: "The colour or gradient behind everything. Default dark, with a hint of the cover."
      schema: {type: string, examples: ["2f7cf6"]}
    time2:
      name: time
      in: query
      description: "Measures one window, centred here. Default: the mean over the range."
      schema: {type: string, examples: ["12.5"]}
    fftSize:
      name: fftSize
      in: query
      description: "The samples in one window, a power of two. Default 1024, or what suits a spectrogram.png."
      schema: {type: integer, minimum: 64, maximum: 65536}
    window:
      name: window
      in: query
      description: "The taper on each window. Default hann."
      schema: {type: string, enum: [hann, hamming, blackmanHarris, rectangular]}
    bands:
      name: bands
      in: query
      description: "The number of bands, or all for the raw bins. Default 32, or one for each row of pixels in a spectrogram.png."
      schema: {type: string, examples: ["32"]}
    frequencyScale:
      name: frequencyScale
      in: query
      description: "How the bands are spaced. Default log."
      schema: {type: string, enum: [log, linear, mel]}
    minFrequency:
      name: minFrequency
      in: query
      description: "Where the bands begin, in Hz. Default 40."
      schema: {type: number, minimum: 0, maximum: 10000000}
    maxFrequency:
      name: maxFrequency
      in: query
      description: "Where the bands end, in Hz; at most half the sample rate. Default 16000, or for a spectrogram as high as the audio goes."
      schema: {type: number, minimum: 0.01, maximum: 10000000}
    floor2:
      name: floor
      in: query
      description: "The lowest level shown, in dB. Default -80, or -100 for a spectrogram."
      schema: {type: number, minimum: -200, maximum: 100}
    ceiling:
      name: ceiling
      in: query
      description: "The highest level shown, in dB. Default 0, or -20 for wavesurfer."
      schema: {type: number, minimum: -200, maximum: 100}
    axis2:
      name: axis
      in: query
      description: "Labels the frequencies and the levels. Default false."
      schema: {type: boolean}
    count3:
      name: count
      in: query
      description: "The number of columns. Default 200."
      schema: {type: integer, minimum: 1, maximum: 1000000}
    format2:
      name: format
      in: query
      description: "The form of the reply. Default native."
      schema: {type: string, enum: [native, wavesurfer]}
    palette:
      name: palette
      in: query
      description: "The colours, from quiet to loud. Default magma."
      schema: {type: string, enum: [magma, viridis, grey, gray]}
    axis3:
      name: axis
      in: query
      description: "Labels time and frequency, and adds a legend in dB. Default false."
      schema: {type: boolean}
    clipThreshold:
      name: clipThreshold
      in: query
      description: "Three samples in a row at this many dBFS or above count as clipped. Default -0.001."
      schema: {type: number, minimum: -200, maximum: 24}
    silenceThreshold:
      name: silenceThreshold
      in: query
      description: "Audio is silent while every channel stays under this many dBFS. Default -60."
      schema: {type: number, minimum: -200, maximum: 24}
    silenceDuration:
      name: silenceDuration
      in: query
      description: "The shortest silence that is listed. Default 0.5."
      schema: {type: string, examples: ["12.5"]}
    preset:
      name: preset
      in: query
      description: "The limits of a delivery spec. Any limit given with it overrides its own."
      schema: {type: string, enum: [acx, apple-podcasts, spotify, ebu-r128, ebu-r128-s1, atsc-a85]}
    minDuration:
      name: minDuration
      in: query
      description: "The shortest that the audio may be."
      schema: {type: string, examples: ["12.5"]}
    maxDuration:
      name: maxDuration
      in: query
      description: "The longest that the audio may be."
      schema: {type: string, examples: ["12.5"]}
    minLoudness:
      name: minLoudness
      in: query
      description: "The lowest integrated loudness, in LUFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxLoudness:
      name: maxLoudness
      in: query
      description: "The highest integrated loudness, in LUFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxMomentaryLoudness:
      name: maxMomentaryLoudness
      in: query
      description: "The highest loudness of any 400 ms, in LUFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxShortTermLoudness:
      name: maxShortTermLoudness
      in: query
      description: "The highest loudness of any 3 s, in LUFS."
      schema: {type: number, minimum: -200, maximum: 0}
    minLoudnessRange:
      name: minLoudnessRange
      in: query
      description: "The least loudness range, in LU."
      schema: {type: number, minimum: 0, maximum: 100}
    maxLoudnessRange:
      name: maxLoudnessRange
      in: query
      description: "The most loudness range, in LU."
      schema: {type: number, minimum: 0, maximum: 100}
    minRms:
      name: minRms
      in: query
      description: "The lowest RMS, in dBFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxRms:
      name: maxRms
      in: query
      description: "The highest RMS, in dBFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxTruePeak:
      name: maxTruePeak
      in: query
      description: "The highest true peak, in dBTP."
      schema: {type: number, minimum: -200, maximum: 200}
    minSamplePeak:
      name: minSamplePeak
      in: query
      description: "The lowest sample peak, in dBFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxSamplePeak:
      name: maxSamplePeak
      in: query
      description: "The highest sample peak, in dBFS."
      schema: {type: number, minimum: -200, maximum: 0}
    minShortClipPeak:
      name: minShortClipPeak
      in: query
      description: "The lowest sample peak of a clip too short to have a loudness, in dBFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxShortClipPeak:
      name: maxShortClipPeak
      in: query
      description: "The highest sample peak of a clip too short to have a loudness, in dBFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxNoiseFloor:
      name: maxNoiseFloor
      in: query
      description: "The highest RMS of the quietest 400 ms, in dBFS."
      schema: {type: number, minimum: -200, maximum: 0}
    maxDcOffset:
      name: maxDcOffset
      in: query
      description: "The largest DC offset either way, where 1 is full scale."
      schema: {type: number, minimum: 0, maximum: 1}
    maxClippedSamples:
      name: maxClippedSamples
      in: query
      description: "How many samples may be clipped."
      schema: {type: integer, minimum: 0, maximum: 1000000000000}
    maxLeadingSilence:
      name: maxLeadingSilence
      in: query
      description: "The longest silence at the start."
      schema: {type: string, examples: ["12.5"]}
    maxTrailingSilence:
      name: maxTrailingSilence
      in: query
      description: "The longest silence at the end."
      schema: {type: string, examples: ["12.5"]}
    maxSilence:
      name: maxSilence
      in: query
      description: "The longest silence anywhere."
      schema: {type: string, examples: ["12.5"]}
    minLeadingRoomTone:
      name: minLeadingRoomTone
      in: query
      description: "The shortest room tone at the start."
      schema: {type: string, examples: ["12.5"]}
    maxLeadingRoomTone:
      name: maxLeadingRoomTone
      in: query
      description: "The longest room tone at the start."
      schema: {type: string, examples: ["12.5"]}
    minTrailingRoomTone:
      name: minTrailingRoomTone
      in: query
      description: "The shortest room tone at the end."
      schema: {type: string, examples: ["12.5"]}
    maxTrailingRoomTone:
      name: maxTrailingRoomTone
      in: query
      description: "The longest room tone at the end."
      schema: {type: string, examples: ["12.5"]}
    sampleRate:
      name: sampleRate
      in: query
      description: "The sample rate that the audio must have, in Hz."
      schema: {type: integer, minimum: 1, maximum: 10000000}
    channelCount:
      name: channelCount
      in: query
      description: "The number of channels that the audio must have."
      schema: {type: integer, minimum: 1, maximum: 1024}
    minBitDepth:
      name: minBitDepth
      in: query
      description: "The fewest bits in a sample of lossless audio."
      schema: {type: integer, minimum: 1, maximum: 64}
    bitDepth:
      name: bitDepth
      in: query
      description: "The bits in a sample that lossless audio must have."
      schema: {type: integer, minimum: 1, maximum: 64}
    minBitRate:
      name: minBitRate
      in: query
      description: "The lowest mean bit rate of lossy audio."
      schema: {type: string, examples: ["192k"]}
    maxBitRate:
      name: maxBitRate
      in: query
      description: "The highest mean bit rate of lossy audio."
      schema: {type: string, examples: ["192k"]}
    constantBitRate:
      name: constantBitRate
      in: query
      description: "Requires MPEG audio with a constant bit rate. Default false."
      schema: {type: boolean}
    shortClipDuration:
      name: shortClipDuration
      in: query
      description: "A clip shorter than this is held to its peak limits, not to loudness. Default 0.4."
      schema: {type: string, examples: ["12.5"]}
    allowWarnings:
      name: allowWarnings
      in: query
      description: "Lets a truncated or damaged file pass. Default false."
      schema: {type: boolean}
    width3:
      name: width
      in: query
      description: "The width in points. Default 900."
      schema: {type: integer, minimum: 400, maximum: 32000}
    height2:
      name: height
      in: query
      description: "The height in points. Default 280."
      schema: {type: integer, minimum: 160, maximum: 32000}
    match:
      name: match
      in: query
      description: "What must agree: the samples, or the envelope with length, loudness and octave levels. Default samples."
      schema: {type: string, enum: [samples, envelope]}
    ignore:
      name: ignore
      in: query
      description: "Changes that do not count, from offset, gain, polarity and rate. Default none."
      schema: {type: string, examples: ["offset,gain"]}
    tolerance:
      name: tolerance
      in: query
      description: "The peak in dBFS up to which a difference does not count. Default -80."
      schema: {type: number, minimum: -200, maximum: 0}
    envelopeTolerance:
      name: envelopeTolerance
      in: query
      description: "How many dB the envelope and each octave may change, and loudness a third of it. Default 3."
      schema: {type: number, minimum: 0.1, maximum: 60}
    against:
      name: against
      in: query
      description: "The id of old."
      schema: {type: string, examples: [demo]}
    againstUrl:
      name: againstUrl
      in: query
      description: "The http or https address of old."
      schema: {type: string, examples: ["https://example.com/episode.mp3"]}
    againstTrack:
      name: againstTrack
      in: query
      description: "The sound track of old to read, counted from 1. A list such as 1,2 measures several as the channels of one programme. Default the file's own choice."
      schema: {type: string, examples: ["1"]}
    againstToken:
      name: againstToken
      in: query
      description: "Allows this view of old."
      schema: {type: string, examples: ["0~peaks~MAC"]}
    controls:
      name: controls
      in: query
      description: "The player's controls. Default all, which is the play button and the time."
      schema: {type: string, enum: [all, extended, play, time, none]}
    exclusive:
      name: exclusive
      in: query
      description: "Pauses other such players when this one plays. Default false."
      schema: {type: boolean}
    thickness2:
      name: thickness
      in: query
      description: "The width of a wave's stroke in points. Default 5."
      schema: {type: number, minimum: 0.1, maximum: 1000}
    strength2:
      name: strength
      in: query
      description: "The height of a wave's crests in points, lowered to what fits. Default 50."
      schema: {type: number, minimum: 0, maximum: 16000}
    frequency2:
      name: frequency
      in: query
      description: "A wave's radians across the width. Default 30."
      schema: {type: number, minimum: 0, maximum: 500}
    phase2:
      name: phase
      in: query
      description: "A wave's phase in radians. Default 0."
      schema: {type: number, minimum: -1000000, maximum: 1000000}
    envelope2:
      name: envelope
      in: query
      description: "Whether a wave flattens towards its ends. Default parabola."
      schema: {type: string, enum: [parabola, none]}
    layers2:
      name: layers
      in: query
      description: "The number of waves, rising in opacity. Default 1."
      schema: {type: integer, minimum: 1, maximum: 50}
    layerOffset2:
      name: layerOffset
      in: query
      description: "Points from one layer down to the next. Default 0."
      schema: {type: number, minimum: -16000, maximum: 16000}
    layerPhase2:
      name: layerPhase
      in: query
      description: "Radians from one layer to the next. Default 0.6."
      schema: {type: number, minimum: -1000, maximum: 1000}
    fade2:
      name: fade
      in: query
      description: "Fades both ends of a wave to clear. Default false."
      schema: {type: boolean}
    period2:
      name: period
      in: query
      description: "Seconds in which a wave advances one cycle; 0 stands still. Default 1."
      schema: {type: number, minimum: 0, maximum: 3600}
    time3:
      name: time
      in: query
      description: "The moment that a PNG shows, and at which an SVG starts. Default 0."
      schema: {type: string, examples: ["12.5"]}
    refresh:
      name: refresh
      in: query
      description: "Asks the origin of the JSON's url now, even if its audio is still fresh. Default false."
      schema: {type: boolean}
  requestBodies:
    Audio:
      required: true
      description: "The format comes from the content, whatever the Content-Type."
      content:
        application/octet-stream: {schema: {type: string, format: binary}}
        multipart/form-data: {schema: {$ref: "#/components/schemas/AudioForm"}}
    AudioOrAmplitudes:
      required: true
      description: "The format comes from the content, whatever the Content-Type."
      content:
        application/octet-stream: {schema: {type: string, format: binary}}
        multipart/form-data: {schema: {$ref: "#/components/schemas/AudioForm"}}
        application/json: {schema: {$ref: "#/components/schemas/Amplitudes"}}
    NewAndOld:
      required: true
      description: "The format comes from the content, whatever the Content-Type."
      content:
        application/octet-stream: {schema: {type: string, format: binary}}
        multipart/form-data: {schema: {$ref: "#/components/schemas/NewAndOldForm"}}
    AudioOrURL:
      required: true
      description: "The format comes from the content, whatever the Content-Type."
      content:
        application/octet-stream: {schema: {type: string, format: binary}}
        multipart/form-data: {schema: {$ref: "#/components/schemas/AudioForm"}}
        application/json: {schema: {$ref: "#/components/schemas/AudioURL"}}
  responses:
    NotModified: {description: "The reply has the ETag that If-None-Match names."}
    Problem:
      description: "What went wrong, and the remedy."
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
  schemas:
    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {$ref: "#/components/schemas/ProblemCode"}
        detail: {type: string}
        option: {type: string}
        originStatus: {type: integer}
        requestId: {type: string}
    ProblemCode:
      type: string
      enum:
        - invalid-option
        - invalid-request
        - empty-body
        - unauthorized
        - forbidden
        - invalid-signature
        - signature-expired
        - url-not-allowed
        - source-disabled
        - not-found
        - method-not-allowed
        - timeout
        - source-evicted
        - precondition-failed
        - too-large
        - uri-too-long
        - unsupported-format
        - invalid-range
        - expectation-failed
        - no-audio
        - undecodable
        - decoder-crashed
        - too-long
        - live-stream
        - check-failed
        - headers-too-large
        - internal
        - decoder-unavailable
        - not-implemented
        - fetch-failed
        - overloaded
        - not-durable
        - fetch-timeout
        - version-not-supported
        - store-full
    Peaks:
      anyOf:
        - {$ref: "#/components/schemas/PartialPeaks"}
        - {$ref: "#/components/schemas/IncompleteWavesurferPeaks"}
        - {$ref: "#/components/schemas/IncompleteAudiowaveformPeaks"}
        - {$ref: "#/components/schemas/IncompleteVoiceNotePeaks"}
        - {$ref: "#/components/schemas/IncompleteWaveformKitPeaks"}
        - {$ref: "#/components/schemas/NativePeaks"}
        - {$ref: "#/components/schemas/WavesurferPeaks"}
        - {$ref: "#/components/schemas/AudiowaveformPeaks"}
        - {$ref: "#/components/schemas/VoiceNotePeaks"}
        - {$ref: "#/components/schemas/WaveformKitPeaks"}
        - {$ref: "#/components/schemas/IncompletePeaks"}
    PartialPeaks:
      type: object
      required: [complete, start, amplitudes, peaks]
      properties:
        complete: {type: boolean}
        live: {type: boolean}
        stage: {type: string}
        progress: {type: number}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        start: {type: number}
        end: {type: number}
        amplitudes: {type: array, items: {type: number}}
        peaks: {type: array, items: {type: number}}
        channels: {type: array, items: {$ref: "#/components/schemas/ChannelPeaks"}}
        gaps: {type: array, items: {$ref: "#/components/schemas/TimeSpan"}}
    ChannelPeaks:
      type: object
      required: [min, max, rms]
      properties:
        min: {type: array, items: {type: number}}
        max: {type: array, items: {type: number}}
        rms: {type: array, items: {type: number}}
        bandLevels: {$ref: "#/components/schemas/BandLevels"}
    BandLevels:
      type: object
      required: [low, mid, high]
      properties:
        low: {type: array, items: {type: number}}
        mid: {type: array, items: {type: number}}
        high: {type: array, items: {type: number}}
    TimeSpan:
      type: object
      required: [start, end]
      properties: {start: {type: number}, end: {type: number}}
    IncompleteWavesurferPeaks:
      type: object
      required: [complete, peaks, duration, sampleRate]
      properties:
        complete: {type: boolean}
        peaks: {type: array, items: {type: array, items: {type: number}}}
        duration: {type: number}
        sampleRate: {type: integer}
    IncompleteAudiowaveformPeaks:
      type: object
      required: [complete, version, channels, sample_rate, samples_per_pixel, bits, length, data]
      properties:
        complete: {type: boolean}
        version: {type: integer}
        channels: {type: integer}
        sample_rate: {type: integer}
        samples_per_pixel: {type: integer}
        bits: {type: integer}
        length: {type: integer}
        data: {type: array, items: {type: integer}}
    IncompleteVoiceNotePeaks:
      type: object
      required: [complete, waveform, duration]
      properties:
        complete: {type: boolean}
        waveform: {anyOf: [{type: string}, {type: array, items: {type: integer}}]}
        duration: {type: number}
    IncompleteWaveformKitPeaks:
      type: object
      required: [complete, amplitudes, duration, sampleRate, channelCount]
      properties:
        complete: {type: boolean}
        amplitudes: {type: array, items: {type: number}}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
    NativePeaks:
      type: object
      required: [duration, sampleRate, channelCount, start, end, amplitudes, peaks, warnings]
      properties:
        id: {type: string}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        startTime: {type: number}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        start: {type: number}
        end: {type: number}
        amplitudes: {type: array, items: {type: number}}
        peaks: {type: array, items: {type: number}}
        bandLevels: {$ref: "#/components/schemas/BandLevels"}
        channels: {type: array, items: {$ref: "#/components/schemas/ChannelPeaks"}}
        tags: {$ref: "#/components/schemas/Tags"}
        chapters: {type: array, items: {$ref: "#/components/schemas/Chapter"}}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
        links: {$ref: "#/components/schemas/Links"}
        token: {type: string}
    Track:
      type: object
      required: [number, format, channelCount, language, title, default]
      properties:
        number: {type: integer}
        format: {type: string}
        channelCount: {type: integer}
        language: {anyOf: [{type: string}, {type: "null"}]}
        title: {anyOf: [{type: string}, {type: "null"}]}
        default: {type: boolean}
    Tags:
      type: object
      required: [title, artist, album]
      properties:
        title: {anyOf: [{type: string}, {type: "null"}]}
        artist: {anyOf: [{type: string}, {type: "null"}]}
        album: {anyOf: [{type: string}, {type: "null"}]}
    Chapter:
      type: object
      required: [start, end, title]
      properties:
        start: {type: number}
        end: {type: number}
        title: {anyOf: [{type: string}, {type: "null"}]}
    AudioWarning:
      type: object
      required: [code, message]
      properties: {code: {type: string}, message: {type: string}}
    Links: {type: object, additionalProperties: {type: string}}
    WavesurferPeaks:
      type: object
      required: [peaks, duration, sampleRate]
      properties:
        peaks: {type: array, items: {type: array, items: {type: number}}}
        duration: {type: number}
        sampleRate: {type: integer}
    AudiowaveformPeaks:
      type: object
      required: [version, channels, sample_rate, samples_per_pixel, bits, length, data]
      properties:
        version: {type: integer}
        channels: {type: integer}
        sample_rate: {type: integer}
        samples_per_pixel: {type: integer}
        bits: {type: integer}
        length: {type: integer}
        data: {type: array, items: {type: integer}}
    VoiceNotePeaks:
      type: object
      required: [waveform, duration]
      properties:
        waveform: {anyOf: [{type: string}, {type: array, items: {type: integer}}]}
        duration: {type: number}
    WaveformKitPeaks:
      type: object
      required: [amplitudes, duration, sampleRate, channelCount]
      properties:
        amplitudes: {type: array, items: {type: number}}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
    IncompletePeaks: {type: object, required: [complete], properties: {complete: {type: boolean}}}
    AudioForm: {type: object, required: [file], properties: {file: {type: string, format: binary}}}
    Amplitudes:
      type: object
      required: [amplitudes]
      properties: {amplitudes: {type: array, items: {type: number}}, duration: {type: number}}
    Spectrum:
      type: object
      required:
        - duration
        - sampleRate
        - channelCount
        - fftSize
        - amplitude
        - peakFrequency
        - edges
        - frequencies
        - decibels
        - bands
        - warnings
      properties:
        id: {type: string}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        startTime: {type: number}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        time: {type: number}
        start: {type: number}
        end: {type: number}
        fftSize: {type: integer}
        amplitude: {type: number}
        peakFrequency: {anyOf: [{type: number}, {type: "null"}]}
        edges: {type: array, items: {type: number}}
        frequencies: {type: array, items: {type: number}}
        decibels: {type: array, items: {type: number}}
        bands: {type: array, items: {type: number}}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
        links: {$ref: "#/components/schemas/Links"}
        token: {type: string}
    Spectrogram:
      anyOf:
        - {$ref: "#/components/schemas/NativeSpectrogram"}
        - {type: array, items: {type: array, items: {type: array, items: {type: integer}}}}
    NativeSpectrogram:
      type: object
      required:
        - duration
        - sampleRate
        - channelCount
        - start
        - end
        - fftSize
        - times
        - edges
        - frequencies
        - decibels
        - warnings
      properties:
        id: {type: string}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        startTime: {type: number}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        start: {type: number}
        end: {type: number}
        fftSize: {type: integer}
        times: {type: array, items: {type: number}}
        edges: {type: array, items: {type: number}}
        frequencies: {type: array, items: {type: number}}
        decibels: {type: array, items: {type: array, items: {type: number}}}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
        links: {$ref: "#/components/schemas/Links"}
        token: {type: string}
    Analysis:
      type: object
      required:
        - duration
        - sampleRate
        - channelCount
        - start
        - end
        - loudness
        - loudnessRange
        - maxMomentaryLoudness
        - maxShortTermLoudness
        - truePeak
        - samplePeak
        - rms
        - noiseFloor
        - dcOffset
        - stereoCorrelation
        - clippedSamples
        - clips
        - leadingSilence
        - trailingSilence
        - leadingRoomTone
        - trailingRoomTone
        - silenceCount
        - silences
        - warnings
      properties:
        id: {type: string}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        startTime: {type: number}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        start: {type: number}
        end: {type: number}
        loudness: {anyOf: [{type: number}, {type: "null"}]}
        loudnessRange: {anyOf: [{type: number}, {type: "null"}]}
        maxMomentaryLoudness: {anyOf: [{type: number}, {type: "null"}]}
        maxShortTermLoudness: {anyOf: [{type: number}, {type: "null"}]}
        truePeak: {anyOf: [{type: number}, {type: "null"}]}
        samplePeak: {anyOf: [{type: number}, {type: "null"}]}
        rms: {anyOf: [{type: number}, {type: "null"}]}
        noiseFloor: {anyOf: [{type: number}, {type: "null"}]}
        dcOffset: {type: number}
        stereoCorrelation: {anyOf: [{type: number}, {type: "null"}]}
        clippedSamples: {type: integer}
        clips: {type: array, items: {$ref: "#/components/schemas/TimeSpan"}}
        leadingSilence: {type: number}
        trailingSilence: {type: number}
        leadingRoomTone: {anyOf: [{type: number}, {type: "null"}]}
        trailingRoomTone: {anyOf: [{type: number}, {type: "null"}]}
        silenceCount: {type: integer}
        silences: {type: array, items: {$ref: "#/components/schemas/TimeSpan"}}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
        links: {$ref: "#/components/schemas/Links"}
        token: {type: string}
    Check:
      type: object
      required: [duration, sampleRate, channelCount, start, end, passed, checks, warnings]
      properties:
        id: {type: string}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        startTime: {type: number}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        start: {type: number}
        end: {type: number}
        passed: {type: boolean}
        checks: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
        preset: {type: string}
        caveat: {type: string}
        advice: {type: string}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
        links: {$ref: "#/components/schemas/Links"}
        token: {type: string}
    Verdict:
      type: object
      required: [name, limit, actual, passed]
      properties:
        name: {type: string}
        limit: {anyOf: [{type: number}, {type: boolean}]}
        actual:
          anyOf:
            - {anyOf: [{type: number}, {type: "null"}]}
            - {type: boolean}
            - {type: array, items: {type: string}}
        passed: {type: boolean}
        message: {type: string}
        remedy: {type: string}
        faults: {type: array, items: {$ref: "#/components/schemas/TimeSpan"}}
    FailedCheck:
      type: object
      required:
        - title
        - status
        - code
        - detail
        - duration
        - sampleRate
        - channelCount
        - start
        - end
        - passed
        - checks
        - warnings
      properties:
        title: {type: string}
        status: {type: integer}
        code: {$ref: "#/components/schemas/ProblemCode"}
        detail: {type: string}
        option: {type: string}
        originStatus: {type: integer}
        requestId: {type: string}
        id: {type: string}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        startTime: {type: number}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        start: {type: number}
        end: {type: number}
        passed: {type: boolean}
        checks: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
        preset: {type: string}
        caveat: {type: string}
        advice: {type: string}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
        links: {$ref: "#/components/schemas/Links"}
        token: {type: string}
    Diff:
      type: object
      required:
        - duration
        - sampleRate
        - channelCount
        - same
        - summary
        - offset
        - gain
        - inverted
        - residual
        - regionCount
        - regions
        - lengthChange
        - channelOrder
        - loudness
        - loudnessChange
        - octaves
        - old
        - warnings
      properties:
        id: {type: string}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        startTime: {type: number}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        same: {type: boolean}
        summary: {type: string}
        offset: {anyOf: [{type: number}, {type: "null"}]}
        gain: {anyOf: [{type: number}, {type: "null"}]}
        inverted: {anyOf: [{type: boolean}, {type: "null"}]}
        residual: {anyOf: [{$ref: "#/components/schemas/Residual"}, {type: "null"}]}
        regionCount: {type: integer}
        regions: {type: array, items: {$ref: "#/components/schemas/Region"}}
        lengthChange: {type: number}
        channelOrder: {anyOf: [{type: array, items: {type: integer}}, {type: "null"}]}
        loudness: {anyOf: [{type: number}, {type: "null"}]}
        loudnessChange: {anyOf: [{type: number}, {type: "null"}]}
        octaves: {type: array, items: {$ref: "#/components/schemas/Octave"}}
        old: {$ref: "#/components/schemas/OldAudio"}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
        links: {$ref: "#/components/schemas/Links"}
        token: {type: string}
    Residual:
      type: object
      required: [rms, peak]
      properties: {rms: {type: number}, peak: {type: number}}
    Region:
      type: object
      required: [kind, start, end, length, rms, peak]
      properties:
        kind: {type: string, enum: [changed, cut, inserted]}
        start: {type: number}
        end: {type: number}
        length: {type: number}
        rms: {anyOf: [{type: number}, {type: "null"}]}
        peak: {anyOf: [{type: number}, {type: "null"}]}
    Octave:
      type: object
      required: [frequency, old, new, change]
      properties:
        frequency: {type: number}
        old: {anyOf: [{type: number}, {type: "null"}]}
        new: {anyOf: [{type: number}, {type: "null"}]}
        change: {anyOf: [{type: number}, {type: "null"}]}
    OldAudio:
      type: object
      required: [duration, sampleRate, channelCount, loudness, warnings]
      properties:
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        loudness: {anyOf: [{type: number}, {type: "null"}]}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
    NewAndOldForm:
      type: object
      required: [new]
      properties: {new: {type: string, format: binary}, old: {type: string, format: binary}}
    Description:
      type: object
      required:
        - duration
        - sampleRate
        - channelCount
        - frames
        - format
        - bytes
        - stored
        - pinned
        - tags
        - chapters
        - bitDepth
        - bitRate
        - warnings
      properties:
        id: {type: string}
        duration: {type: number}
        sampleRate: {type: integer}
        channelCount: {type: integer}
        startTime: {type: number}
        track: {type: array, items: {type: integer}}
        tracks: {type: array, items: {$ref: "#/components/schemas/Track"}}
        frames: {type: integer}
        format: {type: string}
        bytes: {type: integer}
        stored: {type: string, enum: [source, summary, none]}
        pinned: {type: boolean}
        sourceLost: {type: boolean}
        tags: {anyOf: [{$ref: "#/components/schemas/Tags"}, {type: "null"}]}
        chapters:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Chapter"}}, {type: "null"}]
        bitDepth: {anyOf: [{type: integer}, {type: "null"}]}
        bitRate: {anyOf: [{type: integer}, {type: "null"}]}
        warnings: {type: array, items: {$ref: "#/components/schemas/AudioWarning"}}
        links: {$ref: "#/components/schemas/Links"}
        token: {type: string}
    AudioURL: {type: object, required: [url], properties: {url: {type: string}}}
    Usage:
      type: object
      required: [bytes, budget, entries, pinnedBytes]
      properties:
        bytes: {type: integer}
        budget: {anyOf: [{type: integer}, {type: "null"}]}
        entries: {type: integer}
        pinnedBytes: {type: integer}
    Status: {type: object, required: [status], properties: {status: {type: string}}}
