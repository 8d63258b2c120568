extension StatedLayout {
    /// Reads Apple's AudioChannelLayout, the body of AIFF's CHAN chunk and CAF's chan chunk.
    ///
    /// It starts with a tag. Two tags say that a list of labels or a mask follows, and each of the
    /// others stands for one layout. Nil for a tag that we do not know.
    init?(coreAudio chunk: [UInt8]) {
        let tag = chunk.number(at: 0, width: 2)
        if tag == 0 {
            let count = min(chunk.number(at: 8, width: 4), chunk.count / 20)
            self = .list(
                Self.speakers(labels: (0..<count).map { chunk.number(at: 12 + 20 * $0, width: 4) }))
        } else if tag == 1 {
            self = .mask(chunk.number(at: 4, width: 4))
        } else if Self.unorderedTags.contains(tag) {
            self = .mask(0)
        } else if let order = Self.orders[tag] {
            self = .list(order.split(separator: " ").map { Self.speakers[$0] ?? .other })
        } else {
            return nil
        }
    }

    /// Labels 1 to 11 are the bits of a WAV channel mask, counted from 1. Labels 33 and 34 are a
    /// rear pair, which moves the surround pair, 5 and 6, to the sides.
    private static func speakers(labels: [Int]) -> [Speaker] {
        let moved: [Int: Speaker] =
            labels.contains(33)
            ? [5: .sideLeft, 6: .sideRight, 33: .backLeft, 34: .backRight] : [:]
        return labels.map { moved[$0] ?? Speaker(rawValue: $0 - 1) ?? .other }
    }

    /// Ambisonic B-format, discrete channels, and two kinds of higher-order ambisonics.
    private static let unorderedTags = [107, 147, 190, 191]

    private static let speakers: [Substring: Speaker] = [
        "L": .left, "R": .right, "C": .center, "LFE": .lowFrequency, "Ls": .sideLeft,
        "Rs": .sideRight, "Lb": .backLeft, "Rb": .backRight, "Cs": .backCenter,
        "Lc": .leftOfCenter, "Rc": .rightOfCenter,
    ]

    /// The layouts that have an LFE or a surround channel, by tag. "-" is any other loudspeaker.
    private static let orders = [
        108: "L R Ls Rs", 109: "L R Lb Rb C", 110: "L R Lb Rb C Cs", 111: "L R Lb Rb C Cs - -",
        112: "L R Lb Rb - - - -", 115: "L R C Cs", 116: "C L R Cs", 117: "L R C Ls Rs",
        118: "L R Ls Rs C", 119: "L C R Ls Rs", 120: "C L R Ls Rs", 121: "L R C LFE Ls Rs",
        122: "L R Ls Rs C LFE", 123: "L C R Ls Rs LFE", 124: "C L R Ls Rs LFE",
        125: "L R C LFE Ls Rs Cs", 126: "L R C LFE Ls Rs Lc Rc", 127: "C Lc Rc L R Ls Rs LFE",
        128: "L R C LFE Ls Rs Lb Rb", 129: "L R Ls Rs C LFE Lc Rc", 130: "L R C LFE Ls Rs - -",
        131: "L R Cs", 132: "L R Ls Rs", 133: "L R LFE", 134: "L R LFE Cs", 135: "L R LFE Ls Rs",
        136: "L R C LFE", 137: "L R C LFE Cs", 138: "L R Ls Rs LFE", 139: "L R Ls Rs C Cs",
        140: "L R Ls Rs C Lb Rb", 141: "C L R Ls Rs Cs", 142: "C L R Ls Rs Cs LFE",
        143: "C L R Ls Rs Lb Rb", 144: "C L R Ls Rs Lb Rb Cs", 148: "L R Ls Rs C Lc Rc",
        149: "C LFE", 151: "L C R Cs", 152: "L C R LFE", 153: "L R Cs LFE", 154: "L C R Cs LFE",
        155: "L C R Ls Rs Cs", 156: "L C R Ls Rs Lb Rb", 157: "L C R Ls Rs LFE Cs",
        160: "L C R Ls Rs LFE Lb Rb",
    ]
}
