import WavecrestSystem

/// Decodes the cover in an audio file's tags, or a file that is itself a picture.
package struct CoverJob: Job {
    package struct Output: Sendable {
        /// Nil if there is no JPEG or PNG, or if it is damaged or too large.
        package let cover: Cover?
    }

    package static let name = "CoverJob"
    /// Takes the first picture in the tags that decodes, trying front covers first.
    package static let inTags = CoverJob(isPictureFile: false)
    package static let pictureFile = CoverJob(isPictureFile: true)

    private let isPictureFile: Bool

    package var isBrief: Bool { isPictureFile }

    package func run(on sources: AudioSources) throws -> Output {
        let source = try sources.audio
        for picture in try pictures(in: source.scanner) {
            let cover = try Cover(
                decoding: picture.bytes, loadJPEGLibrary: source.loadOtherLibraries)
            if let cover { return Output(cover: cover) }
        }
        return Output(cover: nil)
    }

    private func pictures(in scanner: FileScanner) throws -> [EmbeddedPicture] {
        guard isPictureFile else {
            return EmbeddedPicture.all(of: try Survey.streams(in: scanner)[0], in: scanner)
        }
        guard scanner.size <= Cover.mostBytes else { return [] }
        return [EmbeddedPicture(bytes: scanner.bytes(at: 0, count: scanner.size))]
    }

    package func accepts(_ output: Output) -> Bool { true }

    package func write(to writer: inout ByteWriter) { writer.write(isPictureFile) }
}

extension CoverJob {
    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        isPictureFile = try reader.readFlag()
    }
}

extension CoverJob.Output: ByteCodable {
    package func write(to writer: inout ByteWriter) { writer.write(optional: cover) }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        cover = try reader.readOptional()
    }
}
