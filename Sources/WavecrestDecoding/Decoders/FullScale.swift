import Glibc

/// The largest positive sample that an encoding can hold, where 1 is 0 dBFS.
enum FullScale: Double {
    /// Also that of 16 bits and more, which fall short of it by under 0.001 dB.
    case usual = 1
    case eightBit = 0.9921875
    case aLaw = 0.984375
    case muLaw = 0.9803466796875

    var decibels: Double { 20 * log10(rawValue) }
}
