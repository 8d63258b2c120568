import WavecrestSystem

/// Finds a file's bit depth, its bit rate, and whether that is constant.
package struct EncodingJob: Job {
    package static let name = "EncodingJob"

    package init() {}

    package func run(on sources: AudioSources) throws -> AudioEncoding {
        let source = try sources.audio
        // The headers of MPEG frames say it all, so those need no decoding.
        let streams = try source.streams()
        if streams.count == 1, case .mpg123(let index) = streams[0].engine {
            let kilobits = (8 * Double(index.byteCount) / index.seconds / 1000).rounded()
            let stated = index.hasConstantBitRate ? index.firstBitRate : nil
            return AudioEncoding(
                bitDepth: nil, bitRate: stated ?? Int(kilobits) * 1000,
                isConstant: index.hasConstantBitRate)
        }
        return AudioEncoding(try MetadataJob().run(on: sources).metadata)
    }

    package func accepts(_ output: AudioEncoding) -> Bool { true }

    package func write(to writer: inout ByteWriter) {}
    package init(from reader: inout ByteReader) {}
}

/// How a file is encoded. `Metadata` describes the bit depth and the bit rate.
package struct AudioEncoding: Equatable, Sendable {
    package let bitDepth: Int?
    package let bitRate: Int?
    /// Whether all frames have one bit rate. Nil unless it is MPEG audio, whose frames state it.
    package let isConstant: Bool?
}

extension AudioEncoding: ByteCodable {
    package init(_ metadata: Metadata) {
        self.init(bitDepth: metadata.bitDepth, bitRate: metadata.bitRate, isConstant: nil)
    }

    package func write(to writer: inout ByteWriter) {
        writer.write(bitDepth ?? 0)
        writer.write(bitRate ?? 0)
        writer.write(isConstant != nil)
        writer.write(isConstant == true)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let depth = try reader.read(in: 0...Int.max)
        let rate = try reader.read(in: 0...Int.max)
        let isKnown = try reader.readFlag()
        let isConstant = try reader.readFlag()
        self.init(
            bitDepth: depth > 0 ? depth : nil, bitRate: rate > 0 ? rate : nil,
            isConstant: isKnown ? isConstant : nil)
    }
}
