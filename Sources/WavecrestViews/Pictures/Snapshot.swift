import WavecrestOptions
import WavecrestRendering
import WavecrestWaveform

/// The options of one request for a waveform picture, read and checked. It makes the scene once
/// it is given audio (Snapshot+Audio.swift) or precomputed data (Snapshot+Precomputed.swift).
struct Snapshot: Sendable {
    private enum MovementName: String, CaseIterable { case progress, reactive, combined, idle }

    private static let unplayedOption = Option<Paint>(
        "unplayedColor", .colors,
        "The colour or gradient beyond the playhead. Default 74787f at 80 %.")
    private static let timeOption = Option(
        "time", .time, "The playhead, in the audio's own time. Default none.")
    private static let progressOption = Option(
        "progress", .number(0...1), "The playhead, as a share of the visible range. Default none.")
    private static let movementOption = Option<MovementName>(
        "movement", .cases, "How the picture answers to the playhead. Default progress.")
    private static let boostOption = Option(
        "boost", .number(0...100),
        "How much the level at the playhead lifts the bars. Default 1.5 for reactive, 1 for combined."
    )
    private static let selectionOption = Option(
        "selection", .timeSpan, "A stretch of time to show as selected. Default none.")
    private static let axisOption = Option(
        "axis", .flag, "Draws a time ruler below the waveform. Default false.")
    private static let directionOption = Option<Bool>(
        "direction", .choice([("ltr", false), ("rtl", true)]),
        "With rtl, time runs from right to left. Default ltr.")
    private static let spanOption = Option(
        "span", .time,
        "Draws exactly this many seconds from start, with silence after a shorter clip. Default none."
    )

    static let options = [
        Paint.colorOption.spec, unplayedOption.spec, timeOption.spec, progressOption.spec,
        movementOption.spec, boostOption.spec, WaveformView.markerOption.spec,
        selectionOption.spec, axisOption.spec, directionOption.spec, spanOption.spec,
        WaveformView.chaptersOption.spec,
    ]

    private static let mostMarkers = 1000

    var metering: Metering
    private(set) var range: TimeRange
    /// The seconds that the picture spans, even if the audio ends before.
    let span: Double?
    let showsChapters: Bool
    private(set) var tinting: Tinting?
    private(set) var isIdle = false
    /// The first given option that needs the duration of the audio, such as `marker`. It is refused
    /// for precomputed data that has no duration.
    let timedOption: String?
    private let pixelRatio: Double
    private let count: Int?
    private let time: Double?
    private let progress: Double?
    /// It lacks its lanes, and all that depends on the audio.
    var picture: WaveformPicture

    /// The picture fills `frame`, but for `padding` on each side.
    init(
        _ options: Options, choice: StyleChoice, frame: PictureFrame, padding: Double = 0,
        spreadsByDefault: Bool = false
    ) throws(OptionError) {
        let isLinear = choice.style.layout.isLinear
        pixelRatio = frame.pixelRatio
        metering = try Metering(
            options, needs: choice.style.needs, spreadsByDefault: spreadsByDefault)
        range = try TimeRange(options)
        span = try Self.span(options)
        if let span { range.end = range.start + span }
        showsChapters = try options.value(WaveformView.chaptersOption) ?? false
        // The bars of a spectrum are frequencies already.
        if metering.levels != .spectrum { tinting = try Tinting(options) }
        count = choice.levelCount
        try options.requireNotBoth(Self.timeOption, Self.progressOption)
        time = try options.value(Self.timeOption)
        progress = try options.value(Self.progressOption)

        let size = Size(
            width: frame.size.width - 2 * padding, height: frame.size.height - 2 * padding)
        picture = WaveformPicture(lanes: [], style: choice.style, size: size)
        picture.style.adapt(to: StyleConditions(pixelRatio: frame.pixelRatio))
        picture.background = frame.background
        try options.update(&picture.unplayedColor, from: Self.unplayedOption)
        picture.markers = try options.values(WaveformView.markerOption)
        picture.selection = try options.value(Self.selectionOption)
        // In a tinted picture, only the selection has this colour.
        if tinting == nil || picture.selection != nil {
            try options.update(&picture.color, from: Paint.colorOption)
        }
        if isLinear {
            try options.update(&picture.showsAxis, from: Self.axisOption)
            try options.update(&picture.isRightToLeft, from: Self.directionOption)
        }
        let timed =
            ["start", "end", "span", "marker", "selection"] + (picture.showsAxis ? ["axis"] : [])
        timedOption = options.given.first { timed.contains($0.name) }?.name
        try readMovement(options)
        try requireRoomForOverlays()
    }

    private static func span(_ options: Options) throws(OptionError) -> Double? {
        guard let span = try options.value(spanOption) else { return nil }
        guard !options.contains(named: "end") else {
            throw spanOption.error(
                "\(option: "end") and \(option: spanOption) cannot be given together. Keep one.")
        }
        guard span >= 1e-6 else { throw spanOption.error("\(option: spanOption) must be above 0.") }
        return span
    }

    private mutating func readMovement(_ options: Options) throws(OptionError) {
        let movement = try options.value(Self.movementOption) ?? .progress
        switch movement {
        case .reactive:
            picture.movement =
                try options.value(Self.boostOption).map(Movement.reactive)
                ?? .reactive()
        case .combined:
            picture.movement =
                try options.value(Self.boostOption).map(Movement.combined)
                ?? .combined()
        case .progress, .idle:
            guard !options.contains(Self.boostOption) else {
                throw Self.boostOption.error(
                    "\(option: Self.boostOption) has no effect with \(option: Self.movementOption)=\(movement). "
                        + "Choose reactive or combined, or leave it out.")
            }
        }
        guard movement == .idle else { return }
        isIdle = true
        picture.movement = .idle(time: time ?? 0)
        guard progress != nil else { return }
        throw Self.progressOption.error(
            "\(option: Self.progressOption) has no effect with \(option: Self.movementOption)=idle. "
                + "Use \(option: Self.timeOption) to choose the frame.")
    }

    private func requireRoomForOverlays() throws(OptionError) {
        guard picture.markers.count <= Self.mostMarkers else {
            throw WaveformView.markerOption.error(
                "There are \(picture.markers.count) markers, and the limit is \(Self.mostMarkers). "
                    + "Leave some out.")
        }
        guard picture.showsAxis && picture.size.height < Axis.leastCanvasHeight else { return }
        throw Self.axisOption.error(
            "\(option: Self.axisOption) needs a height of \(Int(Axis.leastCanvasHeight)) or more. "
                + "Raise \(option: "height"), or leave it out.")
    }

    /// How many levels each lane needs. `available` is how many precomputed data has to offer.
    func levelCount(lanes: Int, available: Int = .max) throws(OptionError) -> Int {
        try picture.levelCount(lanes: lanes, asked: count, available: available)
    }

    /// The playhead in seconds, which may lie outside the visible range.
    func playhead(in visible: ClosedRange<Double>) -> Double? {
        guard !isIdle else { return nil }
        return time ?? progress.map { visible.lowerBound + $0 * visible.length }
    }

    /// Whether the playhead was given in seconds.
    var hasTime: Bool { time != nil && !isIdle }

    func scene(of lanes: [Lane], visible: ClosedRange<Double>) -> Scene {
        var picture = picture
        picture.lanes = lanes
        picture.visibleRange = visible
        picture.playhead =
            progress ?? playhead(in: visible).map { ($0 - visible.lowerBound) / visible.length }
        picture.style.adapt(
            to: StyleConditions(pixelRatio: pixelRatio, time: time ?? playhead(in: visible)))
        return picture.scene
    }
}

extension ClosedRange<Double> {
    var length: Double { upperBound - lowerBound }
}
