import WavecrestHTTP
import WavecrestOptions
import WavecrestText
import WavecrestViews

/// A query without the parameters that trackers and cache busters add.
struct Parameters {
    let pairs: [Options.Pair]

    init(_ query: Substring) throws(HTTPError) {
        pairs = try Query.parse(query).filter { name, _ in
            let name = name.lowercased()
            return !["v", "_", "fbclid", "gclid"].contains(name) && !name.hasPrefix("utm_")
        }
    }

    /// Found just as `Options` finds it, so that access is judged on the value that is then used.
    subscript<Value>(option: Option<Value>) -> String? {
        let name = Spelling.folded(option.name)
        return pairs.first { Spelling.folded($0.name) == name }?.value.trimmed
    }
}
