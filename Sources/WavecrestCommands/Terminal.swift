import Glibc
import WavecrestSystem

/// The standard streams.
enum Terminal {
    static var showsOutput: Bool { isatty(STDOUT_FILENO) == 1 }
    static var showsErrors: Bool { isatty(STDERR_FILENO) == 1 }
    static var givesInput: Bool { isatty(STDIN_FILENO) == 1 }

    private static let output = FileDescriptor(owning: STDOUT_FILENO)
    private static let errors = FileDescriptor(owning: STDERR_FILENO)

    /// Puts /dev/null in the place of any that is closed, which our next file would take otherwise.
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

    static func note(_ bytes: [UInt8]) { try? errors.write(bytes) }

    /// File names may hold what a terminal would obey.
    static func complain(_ message: String) {
        note(Array("wavecrest: \(harmless(message, keeping: "\n"))\n".utf8))
    }

    static func harmless(_ text: String, keeping kept: Unicode.Scalar? = nil) -> String {
        text.unicodeScalars.map {
            $0 != kept && $0.properties.generalCategory == .control ? "\u{FFFD}" : String($0)
        }.joined()
    }
}
