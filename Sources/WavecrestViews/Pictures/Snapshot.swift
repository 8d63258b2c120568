import WavecrestOptions
import WavecrestRendering
import WavecrestWaveform

/// The options of one request for a waveform picture, read and checked. It draws the picture once
/// it is given audio (Snapshot+Audio.swift) or precomputed data (Snapshot+Precomputed.swift).
struct Snapshot: Sendable {
    private enum MovementName: String, CaseIterable { case progress, reactive, combined, idle }

    private static let unplayedOption = Option<Paint>(
        "unplayedColor", .colors,
        "The colour or gradient beyond the playhead. Default 8a8f98 at 35 %.")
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

    static let options = [
        Paint.colorOption.spec, unplayedOption.spec, timeOption.spec, progressOption.spec,
        movementOption.spec, boostOption.spec, WaveformView.markerOption.spec,
        selectionOption.spec, axisOption.spec, directionOption.spec,
    ]

    private static let mostMarkers = 1000

    let metering: Metering
    let range: TimeRange
    private(set) var isIdle = false
    /// The first given option that needs the duration of the audio, such as `marker`. It is refused
    /// for precomputed data that has no duration.
    let timedOption: String?
    private let frame: PictureFrame
    private let count: Int?
    private let time: Double?
    private let progress: Double?
    private var picture: WaveformPicture

    init(_ options: Options, choice: StyleChoice, format: PictureFormat, maxPixels: Int)
        throws(OptionError)
    {
        let isLinear = choice.style.layout.isLinear
        frame = try PictureFrame(
            options, format: format, maxPixels: maxPixels,
            defaultSize: choice.style.layout.defaultSize)
        metering = try Metering(options, needs: choice.style.needs)
        range = try TimeRange(options)
        count = choice.levelCount
        try options.requireNotBoth(Self.timeOption, Self.progressOption)
        time = try options.value(Self.timeOption)
        progress = try options.value(Self.progressOption)

        picture = WaveformPicture(lanes: [], style: choice.style, size: frame.size)
        picture.style.adapt(to: StyleConditions(pixelRatio: frame.pixelRatio))
        picture.background = frame.background
        try options.update(&picture.color, from: Paint.colorOption)
        try options.update(&picture.unplayedColor, from: Self.unplayedOption)
        picture.markers = try options.values(WaveformView.markerOption)
        picture.selection = try options.value(Self.selectionOption)
        if isLinear {
            try options.update(&picture.showsAxis, from: Self.axisOption)
            try options.update(&picture.isRightToLeft, from: Self.directionOption)
        }
        let timed = ["start", "end", "marker", "selection"] + (picture.showsAxis ? ["axis"] : [])
        timedOption = options.given.first { timed.contains($0.name) }?.name
        try readMovement(options)
        try requireRoomForOverlays()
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
        guard picture.showsAxis && frame.size.height < Axis.leastCanvasHeight else { return }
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

    func draw(_ lanes: [Lane], visible: ClosedRange<Double>) throws -> [UInt8] {
        var picture = picture
        picture.lanes = lanes
        picture.visibleRange = visible
        picture.playhead =
            progress ?? playhead(in: visible).map { ($0 - visible.lowerBound) / visible.length }
        picture.style.adapt(
            to: StyleConditions(pixelRatio: frame.pixelRatio, time: time ?? playhead(in: visible)))
        return try frame.encode(picture.scene)
    }
}

extension ClosedRange<Double> {
    var length: Double { upperBound - lowerBound }
}
