extension IndexedImage {
    /// Premultiplied pixels with a palette, which makes a PNG a third of the size in half the time.
    ///
    /// Smoothed edges add a few hundred rare shades to a picture of two or three colours. When they
    /// overflow the palette, a rare shade takes a commoner one that is within 2 of 255 in every
    /// channel. Nil if that is not enough, or would touch enough pixels to band a gradient.
    init?(reducing pixels: UnsafeBufferPointer<UInt32>, width: Int) {
        var census = Census()
        guard census.count(pixels) else { return nil }
        let shades = census.slotsByFrequency
        let tolerance: UInt8 = shades.count > 256 ? 2 : 0
        var palette: [UInt32] = []
        var indexOfSlot = [UInt8](repeating: 0, count: Census.capacity)
        var altered = 0
        for slot in shades {
            let pixel = census.pixels[slot]
            let isRare = tolerance > 0 && census.counts[slot] <= pixels.count / 256
            if isRare,
                let near = palette.firstIndex(where: { Self.distance($0, pixel) <= tolerance })
            {
                indexOfSlot[slot] = UInt8(near)
                altered += census.counts[slot]
            } else {
                guard palette.count < 256 else { return nil }
                indexOfSlot[slot] = UInt8(palette.count)
                palette.append(pixel)
            }
        }
        guard altered <= pixels.count / 16 else { return nil }

        let indices = [UInt8](unsafeUninitializedCapacity: pixels.count) { indices, filled in
            var (last, index) = (~pixels[0], UInt8(0))
            for place in 0..<pixels.count {
                if pixels[place] != last {
                    last = pixels[place]
                    index = indexOfSlot[census.slot(of: last)]
                }
                indices[place] = index
            }
            filled = pixels.count
        }
        self.init(
            width: width, height: pixels.count / width, indices: indices,
            palette: palette.map(\.color))
    }

    private static func distance(_ first: UInt32, _ second: UInt32) -> UInt8 {
        let (a, b) = (
            unsafeBitCast(first, to: SIMD4<UInt8>.self),
            unsafeBitCast(second, to: SIMD4<UInt8>.self)
        )
        return (pointwiseMax(a, b) &- pointwiseMin(a, b)).max()
    }
}

/// How often each pixel value occurs, in an open-addressed table that is never over half full.
private struct Census {
    static let capacity = 4096

    private(set) var pixels = [UInt32](repeating: 0, count: capacity)
    private(set) var counts = [Int](repeating: 0, count: capacity)

    var slotsByFrequency: [Int] {
        counts.indices.filter { counts[$0] > 0 }.sorted { counts[$0] > counts[$1] }
    }

    func slot(of pixel: UInt32) -> Int {
        var slot = Int((pixel &* 0x9E37_79B1) >> 20)
        while counts[slot] > 0 && pixels[slot] != pixel { slot = (slot + 1) % Self.capacity }
        return slot
    }

    /// False as soon as there are too many values.
    mutating func count(_ image: UnsafeBufferPointer<UInt32>) -> Bool {
        var (start, distinct) = (0, 0)
        while start < image.count {
            let pixel = image[start]
            var end = start + 1
            while end < image.count && image[end] == pixel { end += 1 }
            let slot = slot(of: pixel)
            if counts[slot] == 0 {
                distinct += 1
                guard distinct <= Self.capacity / 2 else { return false }
                pixels[slot] = pixel
            }
            counts[slot] += end - start
            start = end
        }
        return true
    }
}
