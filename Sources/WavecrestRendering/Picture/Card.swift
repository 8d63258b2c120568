import WavecrestText

/// A link preview: a waveform and its duration, under a cover, a title and a subtitle. Any of those
/// three may be missing.
///
/// It is laid out in 600 × 315 points, so that bars and labels have their usual sizes, and is
/// written at twice that.
package struct Card: Sendable {
    package static let size = Size(width: 600, height: 315)

    private static let margin = 36.0
    private static let subtitleSize = 15.0
    private static let dark = Color(rgb: 0x0F1219)
    private static let light = Color(rgb: 0xF7F8FA)

    package var title = ""
    package var subtitle = ""
    package var cover: Photo?
    /// In seconds.
    package var duration = 0.0
    /// Drawn over the card's own background.
    package var background = Paint(.transparent)
    /// The waveform's colour, if the caller chose one. A dark one gets a light card.
    package var accent: Color?

    package init() {}

    private var hasText: Bool { !title.isEmpty || !subtitle.isEmpty }

    /// Beside the text, or with no text beside the waveform.
    private var coverFrame: Rect {
        Rect(x: Self.margin, y: hasText ? 30 : 74, width: 132, height: 132)
    }

    /// Where the waveform goes.
    package var waveformFrame: Rect {
        let left = cover != nil && !hasText ? coverFrame.maxX + 22 : Self.margin
        let (top, bottom): (Double, Double) =
            switch (hasText, cover != nil) {
            case (true, true): (180, 258)
            case (true, false): (144, 254)
            case (false, true): (coverFrame.y, coverFrame.maxY)
            case (false, false): (48, 232)
            }
        return Rect(
            x: left, y: top, width: Self.size.width - Self.margin - left, height: bottom - top)
    }

    /// The colour that the text and the waveform lie on.
    package var backdrop: Color {
        let given = background.colors[0]
        return base.mixed(with: given.opaque, by: given.components.w)
    }

    /// The waveform's colour if the caller chose none. It is lighter on a dark card.
    package var waveformColor: Color { backdrop.isLight ? .played : Color(rgb: 0x6EA8FF) }

    private var base: Color { accent?.isDark == true ? Self.light : Self.dark }
    private var ink: Color { backdrop.isLight ? Self.dark : .white }

    /// `waveform` has the size of `waveformFrame`.
    package func scene(with waveform: Scene) -> Scene {
        let glow = base.mixed(
            with: cover?.meanColor ?? accent?.opaque ?? .played, by: base.isLight ? 0.07 : 0.26)
        var shapes: [Shape] = []
        if background.solid?.alpha != 0 {
            shapes = [.rectangles([Rect(Self.size)], paint: background)]
        }
        if let cover { shapes.append(Shape(kind: .photo(cover, coverFrame, cornerRadius: 8))) }
        let corner = Point(x: waveformFrame.x, y: waveformFrame.y)
        shapes += heading + waveform.placed(at: corner, on: Self.size).shapes + durationTag
        return Scene(
            size: Self.size, shapes: shapes, background: Paint(gradient: [glow, base]).vertical,
            title: title.isEmpty ? "Audio waveform" : title)
    }

    /// The title in the largest size at which it fits, and the subtitle, centred beside the cover.
    private var heading: [Shape] {
        let left = cover == nil ? Self.margin : coverFrame.maxX + 22
        let room = Self.size.width - Self.margin - left
        let choices = [(30.0, 2), (25, 2)] + (cover == nil ? [(21, 2)] : [(22, 3), (19, 4)])
        let layouts = choices.map { size, most in
            (
                size: size, most: most,
                lines: Text.lines(of: title, in: room, size: size * Text.boldWidth)
            )
        }
        let (size, most, all) =
            layouts.first { $0.lines.count <= $0.most } ?? layouts[layouts.count - 1]
        let rest = all.dropFirst(most - 1).joined(separator: " ")
        let lines =
            (all.prefix(most - 1) + [Text.fitting(rest, in: room, size: size * Text.boldWidth)])
            .filter { !$0.isEmpty }

        let pitch = (1.22 * size).rounded()
        let height = Double(lines.count) * pitch + (subtitle.isEmpty ? 0 : 26)
        let top = (cover == nil ? 82 : coverFrame.y + coverFrame.height / 2) - height / 2
        var shapes = lines.enumerated().map { index, line in
            let origin = Point(x: left, y: top + Double(index) * pitch + 0.95 * size)
            let text = Text(
                string: line, origin: origin, anchor: .left, size: size, color: ink, isBold: true)
            return Shape(kind: .text(text))
        }
        if !subtitle.isEmpty {
            let line = Text.fitting(Text.printable(subtitle), in: room, size: Self.subtitleSize)
            let origin = Point(x: left, y: top + height - 5)
            shapes.append(
                .text(line, at: origin, size: Self.subtitleSize, color: ink.opacity(0.75)))
        }
        return shapes
    }

    /// A play sign and the duration on a rounded tag, below the waveform.
    private var durationTag: [Shape] {
        // Whole seconds round down, as the player's clock does.
        let text =
            duration < 10
            ? Timecode.text(duration, decimals: 1)
            : Timecode.text(duration.rounded(.down), decimals: 0)
        let width = (Text.width(of: text, size: 13) + 39).rounded()
        let left = hasText ? Self.margin : ((Self.size.width - width) / 2).rounded()
        let tag = Rect(
            x: left, y: hasText ? 270 : waveformFrame.maxY + 22, width: width, height: 24)
        var sign = Path(
            through: [(12, 7), (21, 12), (12, 17)].map { Point(x: tag.x + $0, y: tag.y + $1) })
        sign.close()
        return [
            .rectangles([tag], cornerRadius: 12, paint: Paint(ink.opacity(0.12))),
            .fill(sign, paint: Paint(ink)),
            .text(text, at: Point(x: tag.x + 28, y: tag.y + 16.5), size: 13, color: ink),
        ]
    }
}

extension Color {
    /// Whether it would hardly show on a dark card.
    fileprivate var isDark: Bool { brightness < 70 }
}

extension Text {
    /// Breaks a string into lines that fit `room`: between words, or inside one that is too long.
    fileprivate static func lines(of string: String, in room: Double, size: Double) -> [String] {
        var lines: [String] = []
        var rest = printable(string)[...]
        while !rest.isEmpty {
            var used = 0.0
            var line = rest.prefix {
                used += width(of: String($0), size: size)
                return used <= room
            }
            if line.isEmpty { line = rest.prefix(1) }
            if line.endIndex < rest.endIndex, let space = rest[...line.endIndex].lastIndex(of: " ")
            {
                line = rest[..<space]
            }
            lines.append(String(line))
            rest = rest[line.endIndex...].drop { $0 == " " }
        }
        return lines
    }
}
