import WavecrestOptions
import WavecrestRendering

/// The colours of a spectrogram, from quiet to loud. Equal steps look equally far apart.
struct Palette: Sendable {
    /// Evenly spaced, as `0xRRGGBB`.
    private let anchors: [UInt32]

    // Nine points on each of the colour maps by van der Walt, Smith and Firing (CC0).
    static let magma = Palette(anchors: [
        0x000004, 0x1C1044, 0x4F127B, 0x812581, 0xB5367A, 0xE55064, 0xFB8761, 0xFEC287, 0xFCFDBF,
    ])
    static let viridis = Palette(anchors: [
        0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725,
    ])
    static let grey = Palette(anchors: [0x000000, 0xFFFFFF])

    static let option = Option<Palette>(
        "palette",
        .choice([("magma", magma), ("viridis", viridis), ("grey", grey), ("gray", grey)]),
        "The colours, from quiet to loud. Default magma.")

    /// One for each value of a byte.
    var colors: [Color] {
        (0...255).map { value in
            let place = Double(value) / 255 * Double(anchors.count - 1)
            let index = min(Int(place), anchors.count - 2)
            let from = Color(rgb: anchors[index])
            let to = Color(rgb: anchors[index + 1])
            func mixed(_ part: KeyPath<Color, UInt8>) -> UInt8 {
                let low = Double(from[keyPath: part])
                let high = Double(to[keyPath: part])
                return UInt8((low + (high - low) * (place - Double(index))).rounded())
            }
            return Color(red: mixed(\.red), green: mixed(\.green), blue: mixed(\.blue))
        }
    }
}
