// Users name these modules' public types with no import of their own.
@_exported import WavecrestDecoding
@_exported import WavecrestRendering
@_exported import WavecrestSignal
@_exported import WavecrestWaveform
