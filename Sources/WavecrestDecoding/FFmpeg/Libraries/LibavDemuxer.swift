import WavecrestCLibav

/// A stream open in libavformat, which reads it through a callback and so knows no file name.
final class LibavDemuxer {
    /// The range of the file that the callback reads.
    private final class Window {
        let file: InputFile
        let start: Int

        init(_ file: InputFile, start: Int) {
            self.file = file
            self.start = start
        }
    }

    let raw: OpaquePointer
    let contents: ContainerContents
    /// The selected sound track, from 1.
    let number: Int
    let secondsPerTick: Double
    private(set) var isDamaged: Bool
    private let window: Window

    /// Opens `stream` and selects a sound track. With no `track`, that is the default one.
    init(_ stream: Stream, of file: InputFile, track: Int?) throws(DecodeError) {
        let window = Window(file, start: stream.bytes.lowerBound)
        let read: wavecrest_file_reader = { context, bytes, count, offset in
            guard let context else { return 0 }
            let window = Unmanaged<Window>.fromOpaque(context).takeUnretainedValue()
            let buffer = UnsafeMutableRawBufferPointer(start: bytes, count: Int(count))
            guard offset >= 0 else { return Int32(window.file.readNext(into: buffer)) }
            window.file.read(into: buffer, at: window.start + Int(offset))
            return count
        }
        guard
            let raw = wavecrest_demuxer_open(
                stream.format.demuxer, stream.isLive ? -1 : Int64(stream.bytes.count), read,
                Unmanaged.passUnretained(window).toOpaque())
        else { throw stream.failure }

        let container = wavecrest_demuxer_container(raw)
        let soundStreams = (0..<container.stream_count).filter {
            wavecrest_demuxer_stream(raw, $0).is_audio
        }
        contents = Self.contents(of: raw, soundStreams: soundStreams)
        number = track ?? contents.defaultTrack
        do {
            try contents.requireTrack(number)
        } catch {
            wavecrest_demuxer_close(raw)
            throw error
        }
        wavecrest_demuxer_select(raw, soundStreams[number - 1])
        secondsPerTick = wavecrest_demuxer_stream(raw, soundStreams[number - 1]).seconds_per_tick
        isDamaged =
            stream.format.reportsDamageOnce && container.error_count > 0 && !contents.hasVideo
        self.raw = raw
        self.window = window
    }

    deinit { wavecrest_demuxer_close(raw) }

    /// The track's next packet, whose bytes stay valid until the next call. Nil at the end.
    func next() -> wavecrest_packet? {
        var packet = wavecrest_packet()
        return wavecrest_demuxer_next(raw, &packet, &isDamaged) ? packet : nil
    }

    /// A packet as an MP4's table lists it, with no bytes. Nil past the last one.
    func tableEntry(_ number: Int) -> wavecrest_packet? {
        var packet = wavecrest_packet()
        return wavecrest_demuxer_table_entry(raw, Int32(clamping: number), &packet) ? packet : nil
    }

    /// A timestamp in seconds. It is rounded to whole frames, as the ffmpeg program's are.
    func seconds(_ ticks: Int64, sampleRate: Int) -> Double? {
        guard ticks != WAVECREST_NO_TIME else { return nil }
        let rate = Double(sampleRate)
        return (Double(ticks) * secondsPerTick * rate).rounded() / rate
    }

    private static func contents(of raw: OpaquePointer, soundStreams: [Int32]) -> ContainerContents
    {
        func tag(_ name: String, of stream: Int32 = -1) -> String? {
            String(tag: wavecrest_demuxer_tag(raw, stream, name))
        }
        func tags(of stream: Int32 = -1) -> Metadata {
            ["title", "artist", "album"].reduce(into: Metadata()) {
                $0.add(tag: $1, tag($1, of: stream))
            }
        }
        let container = wavecrest_demuxer_container(raw)
        var contents = ContainerContents()
        if container.start != WAVECREST_NO_TIME { contents.start = Double(container.start) / 1e6 }
        if container.duration > 0 { contents.duration = Double(container.duration) / 1e6 }
        contents.hasVideo = (0..<container.stream_count).contains {
            let stream = wavecrest_demuxer_stream(raw, $0)
            return stream.is_video && !stream.is_cover
        }
        for index in soundStreams {
            let stream = wavecrest_demuxer_stream(raw, index)
            contents.add(
                ContainerContents.SoundTrack(
                    codec: String(tag: stream.codec) ?? "",
                    channelCount: min(max(Int(stream.channel_count), 0), 1024),
                    language: tag("language", of: index),
                    name: tag("name", of: index),
                    isMarkedDefault: stream.is_default, bitDepth: Int(stream.bit_depth),
                    bitRate: Int(min(stream.bit_rate, 1 << 40)) / 1000 * 1000, tags: tags(of: index)
                ))
        }
        contents.metadata = tags()
        for index in 0..<container.chapter_count {
            var start = 0.0
            var end = 0.0
            let title = String(tag: wavecrest_demuxer_chapter(raw, index, &start, &end))
            contents.metadata.add(Chapter(start: start, end: end, title: title))
        }
        return contents
    }
}

extension FileFormat {
    /// Whether FFmpeg's demuxer mentions damage only once, which may be while it opens the file.
    /// For other formats an error at that time is about tags or other tracks, or comes again.
    var reportsDamageOnce: Bool { self == .wma || self == .flv }
}
