import Glibc

package func unixTime() -> Int { time(nil) }

extension Duration {
    var seconds: Double { Double(components.seconds) + Double(components.attoseconds) / 1e18 }
}
