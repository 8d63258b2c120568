import Glibc

/// A pattern such as `music/**/*.wav`, much as in a .gitignore file.
///
/// It matches at any depth, unless it begins with `/`. One that matches a folder matches all that
/// is in it. `*`, `?` and `[a-z]` stay within one name, and `**` is any number of folders. Case is
/// ignored, so that `*.wav` finds `A.WAV`.
struct PathPattern: Sendable {
    private let parts: [String]

    init(_ text: String) {
        let isAnchored = text.hasPrefix("/") || text.hasPrefix("./")
        parts = (isAnchored ? [] : ["**"]) + Self.names(in: text)
    }

    func matches(_ path: String) -> Bool {
        let names = Self.names(in: path)
        // The numbers of leading names that the parts so far can match.
        var reached = [0]
        for part in parts {
            guard let fewest = reached.first else { return false }
            reached =
                part == "**"
                ? Array(fewest...names.count)
                : reached.filter { $0 < names.count && fnmatch(part, names[$0], 0) == 0 }
                    .map { $0 + 1 }
        }
        return !reached.isEmpty
    }

    private static func names(in path: String) -> [String] {
        path.split(separator: "/").filter { $0 != "." }.map { $0.lowercased() }
    }
}
