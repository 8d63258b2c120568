import WavecrestSystem
import WavecrestText

extension FileDescriptor {
    /// Opens a file for reading. Pipes and devices are refused, since opening or reading one can
    /// block for ever, and decoders need to seek.
    static func openRegularFile(_ path: String) throws(WavecrestError) -> FileDescriptor {
        if Files.status(path)?.isRegularFile == false {
            throw WavecrestError(.fileAccess, "\(quoted(path)) is not a regular file.")
        }
        return try accessing(path, to: "opened") { try open(path) }
    }
}

/// Runs a file operation, and words its failure as "'a.wav' cannot be opened: …".
func accessing<Value>(_ path: String, to participle: String, _ operation: () throws -> Value)
    throws(WavecrestError) -> Value
{
    // A system call would read the path only up to the NUL, and so reach some other file.
    guard !path.utf8.contains(0) else {
        throw WavecrestError(.invalidArgument, "The path \(quoted(path)) holds a NUL character.")
    }
    do {
        return try operation()
    } catch {
        throw WavecrestError(.fileAccess, "\(quoted(path)) cannot be \(participle): \(error).")
    }
}
