import Glibc
import WavecrestSystem

/// The standard streams.
enum Terminal {
    static var showsOutput: Bool { isatty(STDOUT_FILENO) == 1 }
    static var showsErrors: Bool { isatty(STDERR_FILENO) == 1 }
    static var givesInput: Bool { isatty(STDIN_FILENO) == 1 }

    private static let output = FileDescriptor(owning: STDOUT_FILENO)
    private static let errors = FileDescriptor(owning: STDERR_FILENO)

    /// Opens /dev/null on any of descriptors 0 to 2 that is closed. Otherwise the next file that we
    /// open would get that number, and our output could end up in it.
    static func openStreams() {
        for stream in STDIN_FILENO...STDERR_FILENO where fcntl(stream, F_GETFD) < 0 {
            _ = open("/dev/null", O_RDWR)
        }
    }

    static func print(_ text: String) throws { try print(Array(text.utf8)) }

    static func print(_ bytes: [UInt8]) throws {
        do {
            try output.write(bytes)
        } catch {
            throw Failure.usage("Standard output cannot be written: \(error).")
        }
    }

    /// Writes to standard error.
    static func note(_ bytes: [UInt8]) { try? errors.write(bytes) }

    /// Writes a message to standard error.
    static func complain(_ message: String) {
        note(Array("wavecrest: \(harmless(message, keeping: "\n"))\n".utf8))
    }

    /// Replaces control characters, since a file's name may hold terminal escape codes.
    static func harmless(_ text: String, keeping kept: Unicode.Scalar? = nil) -> String {
        text.readableFileName.unicodeScalars.map {
            $0 != kept && $0.properties.generalCategory == .control ? "\u{FFFD}" : String($0)
        }.joined()
    }
}
