import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestWaveform

extension ValueKind<Paint> {
    /// One colour, or a list of them.
    static let colors = ValueKind(
        expected: "a colour such as 2f7cf6, teal or transparent, or a comma list of up to 50 "
            + "(in a URL, leave out the # or write it as %23)",
        schema: .text("COLOR", example: "2f7cf6")
    ) { text in
        let names = text.split(separator: ",", maxSplits: 50, omittingEmptySubsequences: false)
        let colors = names.compactMap { Color($0) }
        return colors.count == names.count && colors.count <= 50 ? Paint(gradient: colors) : nil
    }
}

extension Paint {
    static let colorOption = Option<Paint>(
        "color", .colors,
        "The colour. A comma list is a gradient, or colours a wave's layers in turn. "
            + "Default 2f7cf6.")
}

extension ValueKind<ClosedRange<Double>> {
    static let timeSpan = ValueKind(
        expected: "START-END with END after START, such as 48-1:10",
        schema: .text("START-END", example: "2-5.5")
    ) { span($0[...]) }
}

extension ValueKind<Marker> {
    private static let longestLabel = 200

    static let marker = ValueKind(
        expected: "START[-END][,COLOR[,LABEL]] such as 48-1:10,orange,Verse 1 or 12,,Intro, "
            + "with END after START and a label of at most \(longestLabel) characters",
        schema: .text("START[-END][,COLOR[,LABEL]]", example: "2-5.5,orange,Verse 1")
    ) { text in
        // By bytes, since a comma and an accent that follows it are one character.
        let fields = text.utf8.split(
            separator: UInt8(ascii: ","), maxSplits: 2, omittingEmptySubsequences: false
        ).map { String(decoding: $0, as: UTF8.self).trimmed }
        let times = fields[0]
        let label = fields.count > 2 ? fields[2] : ""
        guard let color = fields.count > 1 && !fields[1].isEmpty ? Color(fields[1]) : .marker,
            label.count <= longestLabel, label.unicodeScalars.count <= 10 * longestLabel
        else { return nil }
        if let time = Timecode.seconds(times) {
            return Marker(start: time, color: color, label: label)
        }
        return span(times[...]).map {
            Marker(start: $0.lowerBound, end: $0.upperBound, color: color, label: label)
        }
    }
}

/// Splits at the first dash that is not the sign of an exponent.
private func span(_ text: Substring) -> ClosedRange<Double>? {
    let dash = text.indices.dropFirst().first {
        text[$0] == "-" && !"eE".contains(text[text.index(before: $0)])
    }
    guard let dash, let start = Timecode.seconds(text[..<dash].trimmed),
        let end = Timecode.seconds(text[dash...].dropFirst().trimmed), start < end
    else { return nil }
    return start...end
}
