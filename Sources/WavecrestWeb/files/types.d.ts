// The shapes that the JSDoc comments name. For the type checker only; it is not served.

type Player = import("./player/controller.js").Controller;
type Pen = CanvasRenderingContext2D;
type Span = { start: number; end: number };
type Box = { x: number; y: number; width: number; height: number };
type Limits = { maxZoom?: number; minVisible: number };
type Problem = { code: string; message: string };
type LoadState = "idle" | "loading" | "loaded" | "failed";
type Marker = { time: number; duration?: number; color?: string; label?: string };
type Chapter = Span & { title: string };
type Tags = Optional<"title" | "artist" | "album", string | null>;
type BandLevels = Record<"low" | "mid" | "high", number[]>;
type ReadMarker = Marker & { duration: number };

type Optional<Names extends string, Value> = { [Name in Names]?: Value };

/** The values that an option takes. A `type` in capitals is a form of text, such as `TIME`. */
interface Schema {
  type: string;
  range?: [min: number, max: number];
  choices?: string[];
}

/** What the Swift declaration of a style tells the player. */
interface StyleTraits {
  levels: "amplitudes" | "averages" | "extremes" | "spectrum";
  /** The defaults of its own options, for those that have a fixed one. */
  defaults: object;
  /** Present for a ring layout: the radius of the hole, as a fraction of the circle's. */
  innerRadius?: number;
  followsSound?: boolean;
}

/** A player's attributes, parsed and in camel case. A style's script names the types of its own. */
type Options = typeof import("./player/options.js").DEFAULTS &
  Optional<"src" | "audioId" | "token" | "label" | "for" | "controls" | "loading", string> &
  Optional<"artwork", string> &
  Optional<"measure" | "normalize" | "scale" | "resample" | "channels", string> &
  Optional<"direction" | "store" | "track" | "tint" | "crossovers" | "contrast", string> &
  Optional<"span" | "padding" | "maxZoom", number> &
  Optional<"start" | "end" | "time" | "progress" | "duration" | "maxDuration", number> &
  Optional<"width" | "height" | "dpr" | "count" | "bins" | "floor" | "boost", number> &
  Optional<"spacing" | "cornerRadius" | "barWidth" | "innerRadius", number> &
  Optional<"axis" | "mutedSource" | "panWhenZoomed", boolean> &
  Optional<"selectable" | "recordable" | "tags" | "exclusive" | "live", boolean> &
  Optional<"last", number> &
  Optional<"color" | "unplayedColor" | "background" | "bandColors", string[]> & {
    chapters?: boolean | { start: number; end?: number | string; title?: unknown }[];
    amplitudes?: number[];
    markers?: ReadMarker[];
    selection?: Span;
  };

/** Levels at true scale over a span of time, as `peaks` gives them. */
interface Series extends Span {
  amplitudes: number[];
  peaks?: number[];
  channels?: { min: number[]; max: number[]; rms: number[]; bandLevels?: BandLevels }[];
  bandLevels?: BandLevels;
  tags?: Tags;
  chapters?: Chapter[];
  duration?: number;
  sampleRate?: number;
  /** False while the audio is arriving. `stage` and `progress` then say how far it has come. */
  complete?: boolean;
  stage?: string;
  progress?: number;
  /** The media element's time at the waveform's time 0. */
  startTime?: number;
  /** Normalising scales by at least this level, even if all that is in view is quieter. */
  ceiling?: number;
  /** Whether it came from the page or the recorder, so that nothing finer can be fetched. */
  given?: boolean;
}

/** The query for the peaks that a frame draws. */
type Wanted = { count: number; channels?: string } & Partial<Span>;
type Pool = (
  allSeries: Series[],
  view: Span,
  count: number,
  pick: (series: Series) => number[],
  mean: boolean,
) => Float32Array;
/** One value for each bar of each lane, pooled from the list that `pick` chooses. */
type Read = (pick: (series: Series, lane: number) => number[]) => Float32Array[];

/** All that is needed to draw. A player has one, which it changes in place. Lengths are points. */
interface Frame extends Span {
  width: number;
  /** Without the axis. */
  height: number;
  axis: number;
  laneHeight: number;
  lanePitch: number;
  ratio: number;
  ring: boolean;
  innerRadius: number;
  rtl: boolean;
  color: string | CanvasGradient;
  unplayedColor: string | CanvasGradient;
  colors?: string[];
  unplayedColors?: string[];
  style: Style;
  /** Set by a feature that draws the lanes its own way, as a tint does. */
  paintLanes?: CustomDraw;
  /** While a layer of a tint is drawn: the part of each level that it covers. */
  parts?: Float32Array;
  wanted: Wanted;
  count: number;
  /** Normalises and scales a level. */
  shape: (level: number) => number;
  /** From 0 to 1, before and after growth and boost. */
  levels: Float32Array[];
  lanes: Float32Array[];

  /** Seconds since the last frame, or 0 after a rest. */
  elapsed: number;
  /** Whether reduced motion is asked for. */
  calm: boolean;
  time: number;
  /** The playhead's place in the view, which may lie outside 0 to 1. */
  progress: number;
  /** Where the colour changes, from 0 to 1. */
  split: number;
  growth: number;
  /** The RMS at the playhead. */
  level: number;
  /** The first `boosted` bars are multiplied by `gain`. */
  gain: number;
  boosted: number;
  /** For the wave: each lane's level now, and the seconds that give its phase. */
  strengths?: Float32Array;
  clock?: number;
}

interface Style {
  count: number;
  /** Whether the colour changes exactly at the playhead, rather than between bars. */
  continuous?: boolean;
  /** Whether `draw` keeps to `from` and `to` although it is continuous. */
  hasBars?: boolean;
  /** Whether it is a line through single samples, which a tint cannot divide into layers. */
  isTrace?: boolean;
  /** Where a point lies in time, from 0 to 1, if that is not across the width. */
  placeAt?(x: number, y: number): number;
  prepare?(read: Read): void;
  /** Draws the bars `from` up to `to` with the pen's paint, and allocates nothing. */
  draw(pen: Pen, lane: number, from: number, to: number, played: boolean): void;
}
/** The default export of a style's script. `Own` holds the types of the style's own options. */
type StyleMaker<Own = unknown> = (
  options: Options & Own,
  frame: Frame,
  overview: Series | null,
) => Style;
type CustomDraw = (pen: Pen, frame: Frame) => void;
type Row = { start: number; pitch: number; bar: number };

type Point = { x: number; y: number; place: number; time: number };
type Drag = { move(to: Point): void; end?(kept: boolean): void };
type Press = { id: number; from: Point; drag: Drag } & Record<
  "scrolls" | "begun" | "moved",
  boolean
>;

/** A part of the player that loads on demand. */
interface Feature {
  name?: string;
  order?: number;
  /** Whether playback rests at the `end` attribute. */
  ended?: boolean;
  selecting?: { loop: boolean } | null;
  /** The reply that holds the file's tags and chapters, once it has come. */
  file?: Series;
  /** The chapters that are shown, in order. */
  chapters?: Chapter[];
  chapterAt?(time: number): Chapter | undefined;
  names?: Record<keyof Tags, string>;
  playSelection?(loop: boolean): Promise<void>;
  dispose?(): void;
  mediaChanged?(type: string): void;
  /** After a change of size, options, peaks or view. */
  layout?(frame: Frame): void;
  /** Called before each frame is painted. Returning true asks for another frame. */
  tick?(frame: Frame): boolean;
  paint?(pen: Pen, frame: Frame): void;
  /** Called on a press. Returning a drag takes over the movement that may follow. */
  grab?(from: Point): Drag | undefined;
  /** Whether the feature would handle a tap here. If so, pressing here does not seek. */
  covers?(point: Point): unknown;
  tap?(point: Point): boolean;
  tapped?(point: Point, milliseconds: number): void;
  key?(event: KeyboardEvent, target: number): boolean;
  record?(): Promise<void>;
  pause?(): void;
  resume?(): void;
  stop?(): Promise<Blob> | null;
}
type FeatureTable = Record<string, (options: Options) => unknown>;

// The playground.

type PlayerElement = import("./player.js").WavecrestPlayer &
  Record<"src" | "audioId" | "token", string | null> & { selection: Span | null };
type Query = [string, string][];
type Source = { file?: File; name?: string; url?: string; id?: string };

interface Description {
  id: string;
  duration: number;
  sampleRate: number;
  channelCount: number;
  format?: string;
  token?: string;
  warnings: Problem[];
}

interface State {
  source: Source;
  style: string;
  options: Record<string, string>;
  markers: Marker[];
  selection: Span | null;
  view: Span | null;
  time: number;
}

/** An option as the playground offers it. */
interface Field extends Schema {
  name: string;
  help: string;
  /** The default, or "" if there is no fixed one. */
  initial: string;
  /** The useful part of `range`. */
  slider?: [min: number, max: number];
  /** Two options that together leave this one without effect. */
  excludedByBoth?: string[];
}

// What browsers have, and TypeScript 4.8 does not know.

interface CanvasPath {
  roundRect(x: number, y: number, width: number, height: number, radius: number): void;
}
interface Element {
  role: string | null;
  ariaInvalid: string | null;
}
interface HTMLMediaElement {
  captureStream?(): MediaStream;
}
declare const sampleRate: number;
declare function registerProcessor(name: string, processor: unknown): void;
declare class AudioWorkletProcessor {
  port: MessagePort;
}
