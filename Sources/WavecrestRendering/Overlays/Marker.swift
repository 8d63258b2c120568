/// A moment or a stretch of time, pointed out on a picture.
///
///     picture.markers = [Marker(start: 12, label: "Intro"), Marker(start: 48, end: 70)]
public struct Marker: Hashable, Sendable {
    /// In seconds.
    public var start: Double
    /// In seconds. A marker with an end is a region, and one without is a point.
    public var end: Double?
    /// The colour of its line or band, and of the tag behind its label.
    public var color: Color
    /// Shortened to fit, or left out if there is no room.
    public var label: String

    /// A point, or with an `end` a region.
    public init(start: Double, end: Double? = nil, color: Color = .marker, label: String = "") {
        self.start = start
        self.end = end
        self.color = color
        self.label = label
    }
}
