/// What a style needs from whoever measures the audio for it.
///
///     var needs: StyleNeeds { StyleNeeds(levels: .extremes) }
public struct StyleNeeds: Hashable, Sendable {
    /// A kind of level. It decides how a `Lane` is filled, and which options of measuring apply.
    public struct Levels: Hashable, Sendable {
        package enum Kind: String { case amplitudes, averages, extremes, spectrum }

        package let kind: Kind

        /// The RMS of the loudest part of each bar's stretch of time, normalised.
        public static let amplitudes = Levels(kind: .amplitudes)
        /// The mean RMS of each bar's stretch of time, normalised. It looks calmer.
        public static let averages = Levels(kind: .averages)
        /// The lowest and highest sample of each stretch, at their true scale.
        public static let extremes = Levels(kind: .extremes)
        /// One level for each frequency band at the playhead, in the lane's `bands`.
        public static let spectrum = Levels(kind: .spectrum)
    }

    /// The kind of level that the style draws.
    public var levels: Levels
    /// Whether the style draws a curve through its levels. When precomputed data holds fewer than
    /// it asks for, it then gets those few, since repeating them would show as steps.
    public var interpolates: Bool
    /// Whether the picture changes with the sound at the playhead, so that the player has to listen
    /// to what it plays.
    public var followsSound: Bool
    /// How many bars or curves it draws in a lane, if that is not one for each level. The service
    /// refuses a picture that would hold too many.
    public var elementCount: Int?

    /// Each parameter sets the property of its name.
    public init(
        levels: Levels = .amplitudes, interpolates: Bool = false, followsSound: Bool = false,
        elementCount: Int? = nil
    ) {
        self.levels = levels
        self.interpolates = interpolates
        self.followsSound = followsSound
        self.elementCount = elementCount
    }
}
