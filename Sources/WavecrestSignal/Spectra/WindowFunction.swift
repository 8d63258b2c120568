import Glibc

/// The taper applied to samples before they are transformed.
///
/// It trades how well close frequencies are told apart against how far a tone leaks.
public struct WindowFunction: Hashable, Sendable {
    /// The weights of the cosine terms, from the constant upward.
    let terms: [Double]

    /// The usual choice: a narrow peak whose skirts fall away quickly.
    public static let hann = WindowFunction(terms: [0.5, -0.5])
    /// A lower first side lobe than Hann's, with skirts that fall slowly.
    public static let hamming = WindowFunction(terms: [0.54, -0.46])
    /// A wide peak with side lobes 92 dB down, for quiet tones beside loud ones.
    public static let blackmanHarris = WindowFunction(terms: [0.35875, -0.48829, 0.14128, -0.01168])
    /// No taper: the narrowest peak, and the most leakage.
    public static let rectangular = WindowFunction(terms: [1])

    static let all: [WindowFunction] = [.hann, .hamming, .blackmanHarris, .rectangular]

    /// The periodic form, whose half-overlapping copies add up evenly.
    func weights(count: Int) -> [Double] {
        (0..<count).map { index in
            let angle = 2 * Double.pi * Double(index) / Double(count)
            return terms.indices.reduce(0) { $0 + terms[$1] * cos(Double($1) * angle) }
        }
    }

    /// How far a tone lies from its strongest bin toward the next strongest, from 0 to 0.5, given
    /// the ratio of their magnitudes. The ratio rises with the distance, so halving finds it.
    func offsetOfTone(neighborRatio: Double) -> Double {
        var low = 0.0
        var high = 0.5
        for _ in 0..<24 {
            let middle = (low + high) / 2
            let isShort = response(at: 1 - middle) < neighborRatio * response(at: middle)
            if isShort { low = middle } else { high = middle }
        }
        return low
    }

    /// The magnitude that a tone has in a bin `distance` bins away.
    private func response(at distance: Double) -> Double {
        terms.indices.reduce(0) { sum, term in
            sum + abs(terms[term]) * (sinc(distance - Double(term)) + sinc(distance + Double(term)))
        }
    }
}

func sinc(_ x: Double) -> Double { x == 0 ? 1 : sin(.pi * x) / (.pi * x) }
