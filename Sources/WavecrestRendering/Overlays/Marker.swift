/// A moment or a stretch of time, pointed out on a picture.
public struct Marker: Hashable, Sendable {
    /// In seconds.
    public var start: Double
    /// With an end it is a region, else a point.
    public var end: Double?
    public var color: Color
    public var label: String

    public init(start: Double, end: Double? = nil, color: Color = .marker, label: String = "") {
        (self.start, self.end, self.color, self.label) = (start, end, color, label)
    }
}
