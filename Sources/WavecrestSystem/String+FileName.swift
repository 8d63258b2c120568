import Glibc
import WavecrestCSystem

// To Linux a file's name is any bytes, but a `String` holds only Unicode. So a byte that is not
// part of valid UTF-8 is carried as one of the last 128 code points, which are for private use.
// Python does the same with surrogates (PEP 383).

extension String {
    private static let escapes: ClosedRange<UInt32> = 0x10FF80...0x10FFFF
    private static let escapeBase: UInt32 = 0x10FF00

    /// An argument or a path as the system gave it. `fileNameBytes` gives the same bytes back.
    package init(fileName bytes: some Collection<UInt8>) {
        if let text = String(validating: bytes, as: UTF8.self), !text.hasEscapes {
            self = text
        } else {
            let scalars = bytes.compactMap {
                Unicode.Scalar(UInt32($0) + ($0 < 0x80 ? 0 : Self.escapeBase))
            }
            self = String(UnicodeScalarView(scalars))
        }
    }

    package init(fileName text: UnsafePointer<CChar>) {
        self.init(fileName: UnsafeRawBufferPointer(start: text, count: strlen(text)))
    }

    package var fileNameBytes: [UInt8] {
        guard hasEscapes else { return Array(utf8) }
        return unicodeScalars.flatMap {
            Self.escapes.contains($0.value) ? [UInt8($0.value - Self.escapeBase)] : Array($0.utf8)
        }
    }

    /// A file's name for people to read, with U+FFFD for what is not UTF-8.
    package var readableFileName: String { String(decoding: fileNameBytes, as: UTF8.self) }

    /// `fileNameBytes` as a C string.
    package var cPath: [CChar] { fileNameBytes.map(CChar.init(truncatingIfNeeded:)) + [0] }

    private var hasEscapes: Bool {
        utf8.contains(0xF4) && unicodeScalars.contains { Self.escapes.contains($0.value) }
    }
}

extension CommandLine {
    /// The arguments with every byte kept. `arguments` replaces those that are not UTF-8, and is
    /// empty where /proc is not mounted.
    package static var exactArguments: [String] {
        var words: [String] = []
        while let word = wavecrest_arguments()[words.count] {
            words.append(String(fileName: UnsafePointer(word)))
        }
        return words
    }
}
