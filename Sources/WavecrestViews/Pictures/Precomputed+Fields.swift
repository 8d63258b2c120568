import WavecrestText

extension Precomputed {
    /// The members of a JSON object, read so that each error names its place.
    struct Fields {
        private let json: JSON
        private let path: String

        init(_ json: JSON, path: String = "") {
            self.json = json
            self.path = path
        }

        /// A member that is `null` counts as absent.
        func has(_ name: String) -> Bool {
            if case .null = json[name] ?? .null { false } else { true }
        }

        func error(_ name: String, _ expected: String) -> ViewError {
            let found = json[name]?.asString.map { ", not the text \(quoted($0))" } ?? ""
            return .invalidRequest(
                "In the precomputed JSON, \(path)\(name) must be \(expected)\(found).")
        }

        func number(_ name: String, in range: ClosedRange<Double>) throws(ViewError) -> Double {
            if let number = json[name]?.asNumber, range.contains(number) { return number }
            throw error(name, Self.numbers(from: range.lowerBound, to: range.upperBound))
        }

        func integer(_ name: String, in range: ClosedRange<Int>) throws(ViewError) -> Int {
            if let number = json[name]?.asNumber.flatMap(Int.init(exactly:)), range.contains(number)
            {
                return number
            }
            throw error(name, "a whole number from \(range.lowerBound) to \(range.upperBound)")
        }

        func list(_ name: String, in range: ClosedRange<Float>, count: Int? = nil)
            throws(ViewError) -> [Float]
        {
            let place: Int?
            switch json[name] {
            case .numbers(let values, _):
                if let count, values.count != count {
                    throw error(name, "a list of \(count) numbers, not of \(values.count)")
                }
                place = values.firstIndex { !range.contains($0) }
                if place == nil { return values }
            case .array(let values):
                place = values.firstIndex { $0.asNumber == nil }
                if let place, let text = values[place].asString {
                    throw error("\(name)[\(place)]", "a number, not the text \(quoted(text))")
                }
            default: place = nil
            }
            guard let place else { throw error(name, "a list of numbers") }
            throw error(
                "\(name)[\(place)]",
                Self.numbers(from: Double(range.lowerBound), to: Double(range.upperBound)))
        }

        private static func numbers(from least: Double, to most: Double) -> String {
            "a number from \(JSON.number(least).text) to \(JSON.number(most).text)"
        }
    }
}
