import WavecrestSystem

/// A job with its settings, as it is sent to a worker. Its files travel beside it as descriptors.
struct JobRequest {
    struct Input {
        let name: InputName
        var size: Int
        let tracks: TrackSelection
    }

    let jobName: String
    let job: [UInt8]
    /// In the order of the descriptors.
    var inputs: [Input]
    var limits = DecodeLimits()
    var threads = 1
    var hasFFmpegProgram = false
    var usesFFmpegLibraries = false

    /// A request with default settings, and the files that go with it.
    static func make<Work: Job>(_ job: Work, on inputs: JobInputs) throws(DecodeError)
        -> (request: JobRequest, files: [FileDescriptor])
    {
        precondition(inputs.count <= JobInputs.mostInputs, "\(Work.name) has too many inputs")
        let listed = Array(inputs)
        let described = try listed.map { name, input throws(DecodeError) in
            guard let size = try? input.file.size() else { throw .unreadable }
            return Input(name: name, size: size, tracks: input.tracks)
        }
        return (
            JobRequest(jobName: Work.name, job: job.bytes, inputs: described),
            listed.map(\.value.file)
        )
    }

    /// The inputs as the job reads them.
    func sources(_ files: [FileDescriptor], meter: ProgressMeter, ffmpeg: any FFmpegAccess)
        -> AudioSources
    {
        var context = DecodeContext(limits: limits, threads: threads, meter: meter, ffmpeg: ffmpeg)
        var sources: [InputName: AudioSource] = [:]
        for (number, (input, file)) in zip(inputs, files).enumerated() {
            // Progress is that of the first input. The others only show that the job is alive.
            if number > 0 { context.meter = ProgressMeter { _ in meter.keepAlive() } }
            let opened = DecodeInput(
                file: InputFile(file, size: input.size), tracks: input.tracks, number: number)
            sources[input.name] = AudioSource(opened, context: context)
        }
        return AudioSources(sources)
    }
}

extension JobRequest: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(jobName)
        writer.write(job)
        writer.write(list: inputs)
        limits.write(to: &writer)
        writer.write(threads)
        writer.write(hasFFmpegProgram)
        writer.write(usesFFmpegLibraries)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        jobName = try reader.readString()
        job = try reader.readArray()
        inputs = try reader.readList(atMost: JobInputs.mostInputs)
        limits = try DecodeLimits(from: &reader)
        threads = try reader.read(in: 1...Int.max)
        hasFFmpegProgram = try reader.readFlag()
        usesFFmpegLibraries = try reader.readFlag()
    }
}

extension JobRequest.Input: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(name.description)
        writer.write(size)
        tracks.write(to: &writer)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        name = InputName(try reader.readString())
        size = try reader.read(in: 0...Int.max)
        tracks = try TrackSelection(from: &reader)
    }
}
