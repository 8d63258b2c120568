import Glibc
import WavecrestSystem
import WavecrestText

/// Finds the audio files in a folder and in those below it, by their names.
enum AudioFolder {
    /// `.ts` is left out, since in a repository it is nearly always TypeScript.
    private static let extensions: Set<String> = [
        "aac", "ac3", "aif", "aifc", "aiff", "amr", "ape", "au", "bwf", "caf", "dsf", "dts", "eac3",
        "ec3", "flac", "m4a", "m4b", "mka", "mkv", "mov", "mp1", "mp2", "mp3", "mp4", "mpc", "mxf",
        "oga", "ogg", "opus", "rf64", "snd", "sph", "tta", "voc", "w64", "wav", "wave", "weba",
        "webm", "wma", "wv",
    ]

    static func exists(_ path: String) -> Bool { Files.status(path)?.isDirectory == true }

    static func path(of name: String, in folder: String) -> String {
        folder.hasSuffix("/") ? folder + name : "\(folder)/\(name)"
    }

    /// The paths of the audio files, relative to `folder` and sorted. Hidden files and folders are
    /// passed over, and with them the `._` files that macOS leaves beside audio.
    static func files(in folder: String) throws -> [String] {
        try files(in: folder, below: []).sorted()
    }

    static func noAudio(in folders: [String]) -> Failure {
        .unreadable(
            "There is no audio in \(folders.map(quoted).joined(separator: " or ")): no file has "
                + "an extension such as .wav, .flac or .mp3. Name any other file by itself.")
    }

    /// `ancestors` are the folders on the way here. A link back to one of them is not followed.
    private static func files(in folder: String, below ancestors: [stat]) throws -> [String] {
        let names: [String]
        do {
            names = try Files.list(folder)
        } catch {
            throw Failure.unreadable("The folder \(quoted(folder)) cannot be read: \(error).")
        }
        let ancestors = ancestors + [Files.status(folder)].compactMap(\.self)
        return try names.filter { !$0.hasPrefix(".") }.flatMap { name -> [String] in
            let path = path(of: name, in: folder)
            let status = Files.status(path)
            if let status, status.isDirectory {
                guard !ancestors.contains(where: status.isSameFile) else { return [] }
                return try files(in: path, below: ancestors).map { "\(name)/\($0)" }
            }
            // A broken link is kept, so that it is reported. A pipe would block.
            let ending = name.split(separator: ".").dropFirst().last?.lowercased() ?? ""
            return extensions.contains(ending) && status?.isRegularFile != false ? [name] : []
        }
    }
}

extension stat {
    func isSameFile(as other: stat) -> Bool { (st_dev, st_ino) == (other.st_dev, other.st_ino) }
}
