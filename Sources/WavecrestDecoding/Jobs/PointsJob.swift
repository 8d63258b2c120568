import WavecrestSystem
import WavecrestWaveform

/// How many frames go into one of audiowaveform's points.
package enum Zoom: Sendable, Equatable {
    case samplesPerPixel(Int)
    case pixelsPerSecond(Int)
    /// So many seconds fill `width` points. With no seconds, the whole audio does.
    case fitting(seconds: Double?, width: Int)

    /// What audiowaveform allows, and what its files can state.
    package static let widths = 2...Int(Int32.max)

    /// Rounded down, and perhaps outside `widths`. `duration` is that of the whole audio.
    package func samplesPerPixel(sampleRate: Int, duration: Double) -> Int {
        switch self {
        case .samplesPerPixel(let frames): frames
        case .pixelsPerSecond(let points): sampleRate / points
        case .fitting(let seconds, let width):
            Int(min((seconds ?? duration) * Double(sampleRate), 1e18)) / width
        }
    }
}

/// Decodes a whole file into the points that audiowaveform makes of it.
///
/// A summary cannot give them for audio of more than 16 bits, which that program cuts to 16 before
/// it mixes the channels.
package struct PointsJob: Job {
    package static let name = "PointsJob"

    package struct Output: Sendable {
        /// There are none if the zoom comes out below `Zoom.widths`.
        package let points: PeakPoints
        /// Nil if the file holds no samples.
        package let info: AudioInfo?
    }

    private let zoom: Zoom
    private let splitsChannels: Bool

    package init(zoom: Zoom, splitsChannels: Bool) {
        self.zoom = zoom
        self.splitsChannels = splitsChannels
    }

    package func run(on sources: AudioSources) throws -> Output {
        let source = try sources.audio.inSixteenBits
        do {
            let first = try measure(source, known: nil)
            // To fit the whole audio takes its length, which some files tell only once decoded.
            guard let info = first.info,
                first.points.samplesPerPixel != width(info.sampleRate, frames: info.frames)
            else { return first }
            return try measure(source, known: info)
        } catch let error as DecodeError where error == .noFrames {
            guard let format = source.formatOfEmptyPCM else { throw error }
            return Output(points: noPoints(format, frames: 0), info: nil)
        }
    }

    package func accepts(_ output: Output) -> Bool {
        let points = output.points
        guard let info = output.info, Zoom.widths.contains(points.samplesPerPixel) else {
            return points.count == 0
        }
        return points.count == (info.frames - 1) / points.samplesPerPixel + 1
    }

    private func measure(_ source: AudioSource, known: AudioInfo?) throws -> Output {
        var points: PeakPoints?
        let (meters, info) = try source.read(known: known) { shape -> [SinkRange<PointMeter>] in
            let format = StreamFormat(
                sampleRate: shape.sampleRate, channelCount: shape.channelCount)
            points = noPoints(format, frames: shape.frames ?? 0)
            guard let width = points?.samplesPerPixel, Zoom.widths.contains(width) else {
                return []
            }
            return shape.split(AudioShape.everything, multipleOf: width).map { frames in
                let meter = PointMeter(
                    samplesPerPixel: width, channelCount: shape.channelCount,
                    splitsChannels: splitsChannels)
                return SinkRange(frames, meter)
            }
        }
        guard var points else { throw DecodeError.unreadable }
        for meter in meters { points.values += meter.values }
        return Output(points: points, info: info)
    }

    private func noPoints(_ format: StreamFormat, frames: Int) -> PeakPoints {
        PeakPoints(
            sampleRate: format.sampleRate,
            samplesPerPixel: width(format.sampleRate, frames: frames),
            laneCount: splitsChannels ? format.channelCount : 1)
    }

    private func width(_ sampleRate: Int, frames: Int) -> Int {
        let duration = Double(frames) / Double(sampleRate)
        return min(
            zoom.samplesPerPixel(sampleRate: sampleRate, duration: duration), Zoom.widths.upperBound
        )
    }

    package func write(to writer: inout ByteWriter) {
        zoom.write(to: &writer)
        writer.write(splitsChannels)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        zoom = try Zoom(from: &reader)
        splitsChannels = try reader.readFlag()
    }
}

extension PointsJob.Output: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        points.write(to: &writer)
        writer.write(optional: info)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        points = try PeakPoints(from: &reader)
        info = try reader.readOptional()
    }
}

extension Zoom: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        let (kind, number, seconds): (UInt8, Int, Double?) =
            switch self {
            case .samplesPerPixel(let frames): (0, frames, nil)
            case .pixelsPerSecond(let points): (1, points, nil)
            case .fitting(let seconds, let width): (seconds == nil ? 2 : 3, width, seconds)
            }
        writer.write(kind)
        writer.write(number)
        if let seconds { writer.write(seconds) }
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let kind = try reader.read(in: UInt8(0)...3)
        let number = try reader.read(in: 1...Int.max)
        switch kind {
        case 0: self = .samplesPerPixel(number)
        case 1: self = .pixelsPerSecond(number)
        case 2: self = .fitting(seconds: nil, width: number)
        default: self = .fitting(seconds: try reader.read(in: 0.0...1e18), width: number)
        }
    }
}
