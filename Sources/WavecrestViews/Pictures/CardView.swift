import WavecrestDecoding
import WavecrestOptions
import WavecrestRendering
import WavecrestText

/// A link preview: the waveform and its duration, with the title, subtitle and cover.
package struct CardView: View {
    private enum CoverChoice: Sendable {
        case none, fromTags
        /// A URL, or in a command a path.
        case picture(String)
    }

    private static let subtitleOption = Option(
        "subtitle", .text(example: "The Listening Room", longest: 1000),
        "The line under the title. Default the tags artist and album.")
    private static let titleOption = Option(
        "title", .text(example: "Episode 12", longest: 1000), "The heading. Default the tag title.")
    private static let coverOption = Option<CoverChoice>(
        "cover",
        ValueKind(
            expected: "true, false or where a picture is",
            schema: .text("PICTURE", example: "false")
        ) {
            text in
            ValueKind.flag.parse(text).map { $0 ? .fromTags : .none } ?? .picture(text)
        },
        "The URL of a JPEG or PNG, or for the command its path. False leaves the cover out. "
            + "Default the one in the tags.")
    private static let widthOption = Option(
        "width", .integer(1...1200), "The width in pixels, to which the card shrinks. Default 1200."
    )
    private static let backgroundOption = Option<Paint>(
        "background", .colors,
        "The colour or gradient behind everything. Default dark, with a hint of the cover.")

    /// The options that only a card has.
    package static let ownOptions = [subtitleOption.spec, coverOption.spec]

    private let waveform: WaveformView
    private let maxPixels: Int

    package var options: [OptionSpec] {
        [Self.titleOption.spec] + Self.ownOptions
            + [Self.widthOption.spec, Self.backgroundOption.spec] + waveform.drawingOptions
    }

    /// `waveform` is the view whose format, styles and options of drawing the card has.
    package init(_ waveform: WaveformView, maxPixels: Int) {
        self.waveform = waveform
        self.maxPixels = maxPixels
    }

    package var name: String { "card.\(waveform.format.rawValue)" }
    package var mediaType: String { waveform.mediaType }
    package var purpose: String {
        "A link preview of 1200 × 630, as \(waveform.format.rawValue.uppercased())."
    }
    package var commandPurpose: String { "A link preview with the title and cover, as SVG or PNG." }

    /// The size in pixels when `width` is not given: 1200 × 630, or less if `MAX_PIXELS` is lower.
    package var fullSize: (width: Int, height: Int) {
        let scale = min(2, (Double(maxPixels) / (Card.size.width * Card.size.height)).squareRoot())
        // In steps of 80 × 42, both sides are whole and even.
        let steps = max(Int(Card.size.width * scale) / 80, 1)
        return (80 * steps, 42 * steps)
    }

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let width = min(try options.value(Self.widthOption) ?? .max, fullSize.width)
        let frame = PictureFrame(
            format: waveform.format, size: Card.size, scale: Double(width) / Card.size.width)
        let choice = try waveform.style(options)
        guard choice.style.layout.isLinear else {
            throw OptionError(
                "style", "A card has no room for a ring. Choose another \(option: "style").")
        }
        let snapshot = try Snapshot(options, choice: choice, frame: frame, spreadsByDefault: true)
        let title = try options.value(Self.titleOption)
        let subtitle = try options.value(Self.subtitleOption)
        let cover = try options.value(Self.coverOption) ?? .fromTags
        var blank = Card()
        try options.update(&blank.background, from: Self.backgroundOption)
        blank.accent = try options.peek(Paint.colorOption).first?.colors[0]

        return Plan { [blank] audio in
            let excerpt = try await Excerpt(of: audio, range: snapshot.range)
            let tags = audio.mayReadTags ? excerpt.summarized?.metadata : nil
            var card = blank
            card.duration = excerpt.duration
            card.title = title ?? tags?.title ?? ""
            card.subtitle = subtitle ?? Self.subtitle(from: tags)
            card.cover = try await Self.cover(cover, of: audio).map {
                Photo(side: Cover.side, rgb: $0.pixels)
            }
            var snapshot = snapshot
            snapshot.picture.size = Size(
                width: card.waveformFrame.width, height: card.waveformFrame.height)
            snapshot.picture.background = Paint(card.backdrop)
            if card.accent == nil { snapshot.picture.color = Paint(card.waveformColor) }
            let scene = card.scene(with: try await snapshot.scene(of: excerpt))
            return Output(try frame.file(of: scene), warnings: excerpt.info.warnings)
        }
    }

    /// Checks `ownOptions`, for a page that passes them on to its card.
    package static func readOwnOptions(_ options: Options) throws(OptionError) {
        _ = try options.value(subtitleOption)
        _ = try options.value(coverOption)
    }

    /// A podcast often has the show's name as both its artist and its album.
    private static func subtitle(from tags: Metadata?) -> String {
        let album = tags?.album == tags?.artist ? nil : tags?.album
        return [tags?.artist, album].compactMap(\.self).joined(separator: " · ")
    }

    private static func cover(_ choice: CoverChoice, of audio: any Audio) async throws -> Cover? {
        switch choice {
        case .none: return nil
        case .fromTags:
            // The demo has no cover, and looking for one costs more than a guest may use.
            guard audio.mayReadTags, audio.identity?.id != "demo" else { return nil }
            do {
                return try await audio.remembered(CoverJob.inTags).cover
            } catch ViewError.sourceEvicted where !audio.canBeFetchedAgain {
                // A preview without its cover is better than none.
                return nil
            }
        case .picture(let location):
            if let cover = try await audio.picture(at: location) { return cover }
            throw coverOption.error(
                "\(option: coverOption) must be a whole JPEG or PNG of at most "
                    + "\(Cover.mostBytes >> 20) MiB and \(Cover.mostPixels / 1_000_000) million "
                    + "pixels, and \(quoted(location)) is not.")
        }
    }
}
