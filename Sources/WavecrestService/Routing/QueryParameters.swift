import WavecrestHTTP
import WavecrestOptions
import WavecrestText
import WavecrestViews

/// A query without the parameters that trackers and cache busters add.
struct QueryParameters {
    let pairs: [Options.Pair]

    init(_ query: Substring) throws(HTTPError) {
        pairs = try Query.parse(query).filter { name, _ in
            let name = name.lowercased()
            return !["v", "_", "fbclid", "gclid"].contains(name) && !name.hasPrefix("utm_")
        }
    }

    /// An option's text. Names are matched exactly as `Options` matches them, so that access is
    /// judged on the same value that the handler later uses.
    subscript<Value>(option: Option<Value>) -> String? {
        let name = Spelling.folded(option.name)
        return pairs.first { Spelling.folded($0.name) == name }?.value.trimmed
    }
}
