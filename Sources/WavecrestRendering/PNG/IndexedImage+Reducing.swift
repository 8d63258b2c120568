extension IndexedImage {
    /// Converts premultiplied pixels to a palette, which makes a PNG a third of the size in half the
    /// time.
    ///
    /// Smoothed edges add a few hundred rare shades to a picture of two or three colours. When they
    /// overflow the palette, a rare shade takes a commoner one that is within 2 of 255 in every
    /// channel. Nil if that is not enough, or would touch enough pixels to band a gradient.
    init?(reducing pixels: UnsafeBufferPointer<UInt32>, width: Int) {
        var histogram = Histogram()
        guard histogram.count(pixels, width: width) else { return nil }
        let shades = histogram.slotsByFrequency
        let tolerance: UInt8 = shades.count > 256 ? 2 : 0
        var palette: [UInt32] = []
        var indexOfSlot = [UInt8](repeating: 0, count: Histogram.capacity)
        var altered = 0
        for slot in shades {
            let pixel = histogram.pixels[slot]
            let isRare = tolerance > 0 && histogram.counts[slot] <= pixels.count / 256
            if isRare,
                let near = palette.firstIndex(where: { Self.distance($0, pixel) <= tolerance })
            {
                indexOfSlot[slot] = UInt8(near)
                altered += histogram.counts[slot]
            } else {
                guard palette.count < 256 else { return nil }
                indexOfSlot[slot] = UInt8(palette.count)
                palette.append(pixel)
            }
        }
        guard altered <= pixels.count / 16 else { return nil }

        let indices = [UInt8](unsafeUninitializedCapacity: pixels.count) { indices, filled in
            guard let indices = indices.baseAddress else { return }
            for row in stride(from: 0, to: pixels.count, by: width) {
                if row > 0 { (indices + row).initialize(from: indices + row - width, count: width) }
                pixels.forEachChange(inRowAt: row, width: width) { place in
                    indices[place] = indexOfSlot[histogram.slot(of: pixels[place])]
                }
            }
            filled = pixels.count
        }
        self.init(
            width: width, height: pixels.count / width, indices: indices,
            palette: palette.map(\.color))
    }

    private static func distance(_ first: UInt32, _ second: UInt32) -> UInt8 {
        let a = unsafeBitCast(first, to: SIMD4<UInt8>.self)
        let b = unsafeBitCast(second, to: SIMD4<UInt8>.self)
        return (pointwiseMax(a, b) &- pointwiseMin(a, b)).max()
    }
}

/// How often each pixel value occurs, in an open-addressed table that is never over half full.
private struct Histogram {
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

    /// Counts the pixels of an image. False if it has too many different values.
    ///
    /// Only pixels that differ from the one above are visited. Each is counted as if its colour ran
    /// on to the bottom row, and the same number is taken off the count of the colour above it.
    mutating func count(_ image: UnsafeBufferPointer<Pixel>, width: Int) -> Bool {
        var distinct = 0
        for row in stride(from: 0, to: image.count, by: width) {
            let rowsLeft = (image.count - row) / width
            image.forEachChange(inRowAt: row, width: width) { place in
                guard distinct <= Self.capacity / 2 else { return }
                let own = slot(of: image[place])
                if counts[own] == 0 {
                    pixels[own] = image[place]
                    distinct = distinct + 1
                }
                counts[own] += rowsLeft
                if row > 0 { counts[slot(of: image[place - width])] -= rowsLeft }
            }
            guard distinct <= Self.capacity / 2 else { return false }
        }
        return true
    }
}

extension UnsafeBufferPointer<Pixel> {
    /// The places in a row whose pixel is not that of the row above. A waveform has few.
    @inline(__always)
    fileprivate func forEachChange(inRowAt row: Int, width: Int, _ body: (Int) -> Void) {
        guard let pixels = baseAddress else { return }
        func four(at place: Int) -> UInt128 {
            UnsafeRawPointer(pixels + place).loadUnaligned(as: UInt128.self)
        }
        var place = row
        let end = row + width
        while place < end {
            while row > 0 && place &+ 4 < end && four(at: place) == four(at: place &- width) {
                place &+= 4
            }
            let stop = Swift.min(place &+ 4, end)
            while place < stop {
                if row == 0 || pixels[place] != pixels[place &- width] { body(place) }
                place &+= 1
            }
        }
    }
}
