import WavecrestSystem
import WavecrestText

/// 1 s of silence, 1 s of tone, 0.25 s of silence, 1 s of tone, 5 clipped samples, 0.75 s of
/// silence.
package let faultyAudio: [UInt8] = {
    func quiet(_ count: Int) -> [Float] { Array(repeating: 0, count: count) }
    let tone = Array(sine(1000, amplitude: 0.1, seconds: 2)[2..<8002])
    return wavFile(
        [quiet(8000), tone, quiet(2000), tone, [1, 1, 1, 1, 1], quiet(6000)].flatMap { $0 })
}()

/// The title tag of `threeTrackFile`. It has what JSON, HTML and XML would each have to escape.
package let awkwardTitle = "<b>\"Tom\" & \\ é</b>"

/// One second of Matroska with tags, two chapters and three mono tracks, whose samples are all
/// 0.125, 0.25 and 0.5. The second track is the default one, and has a language and a title.
package func threeTrackFile() async throws -> [UInt8] {
    let directory = try TemporaryDirectory()
    let chapters = """
        ;FFMETADATA1
        [CHAPTER]
        TIMEBASE=1/1000
        START=0
        END=400
        title=Intro
        [CHAPTER]
        TIMEBASE=1/1000
        START=400
        END=1000
        title=Talk

        """
    let inputs = try [0.125, 0.25, 0.5].flatMap { (level: Float) in
        let track = wavFile(Array(repeating: level, count: 8000))
        return ["-i", try directory.write(track, named: "\(level).wav")]
    }
    return try await encoded(
        as: "a.mka",
        inputs + ["-i", try directory.write(Array(chapters.utf8), named: "chapters")] + [
            "-map", "0", "-map", "1", "-map", "2", "-map_chapters", "3", "-c:a", "flac",
            "-disposition:a:0", "0", "-disposition:a:1", "default", "-disposition:a:2", "0",
            "-metadata:s:a:1", "language=deu", "-metadata:s:a:1", "title=Mix",
            "-metadata", "title=\(awkwardTitle)", "-metadata", "artist=Ann",
        ], in: directory)
}

/// One second of Matroska whose only track starts at 5 s.
package func lateFile() async throws -> [UInt8] {
    let directory = try TemporaryDirectory()
    let input = try directory.write(wavFile(sine()), named: "a.wav")
    return try await encoded(
        as: "a.mka", ["-i", input, "-c:a", "flac", "-output_ts_offset", "5"], in: directory)
}

/// A picture of one colour, as ffmpeg writes it for the extension of `name`.
package func pictureFile(_ name: String, color: String, size: String = "600x400") async throws
    -> [UInt8]
{
    try await encoded(
        as: name,
        ["-f", "lavfi", "-i", "color=\(color):size=\(size),format=rgb24", "-frames:v", "1"],
        in: TemporaryDirectory())
}

/// A second of a tone with the title "Secret title" and a red cover, in the formats that the
/// extensions of `name` and `cover` stand for.
package func fileWithCover(_ name: String, cover: String = "c.jpg") async throws -> [UInt8] {
    let directory = try TemporaryDirectory()
    let picture = try await pictureFile(cover, color: "red")
    let path = try directory.write(picture, named: cover)
    var arguments = ["-i", try directory.write(wavFile(sine()), named: "tone.wav")]
    if name.hasSuffix(".mka") {
        arguments += ["-attach", path, "-metadata:s:t", "mimetype=image/jpeg", "-c:a", "flac"]
    } else if name.hasSuffix(".opus") {
        // A FLAC picture block: the type 3, six empty fields, the length and the picture.
        let fields = [3, 0, 0, 0, 0, 0, 0, UInt32(picture.count)].map(\.bigEndian)
        let block = fields.withUnsafeBytes(Array.init) + picture
        arguments += ["-metadata", "METADATA_BLOCK_PICTURE=\(block.base64)"]
    } else {
        arguments += ["-i", path, "-map", "0", "-map", "1", "-c:v", "copy"]
        arguments += ["-disposition:v", "attached_pic"]
    }
    return try await encoded(
        as: name, arguments + ["-metadata", "title=Secret title"], in: directory)
}

private func encoded(as name: String, _ arguments: [String], in directory: TemporaryDirectory)
    async throws -> [UInt8]
{
    let result = try await runProgram(
        ["ffmpeg", "-v", "error"] + arguments + ["\(directory.path)/\(name)"])
    guard result.status == 0 else { throw NeverHappened(what: "encoding: \(result.errors)") }
    return try Files.read("\(directory.path)/\(name)")
}
