import WavecrestDecoding
import WavecrestFetching
import WavecrestStore
import WavecrestSystem

package let wavecrestVersion = "0.2.0"

/// The settings, as values. The defaults are those of a server that was given none.
package struct Configuration: Sendable {
    package var host = "127.0.0.1"
    package var port = 8080
    package var publicURL: PublicURL?

    package var storeDirectory = ""
    /// Nil turns eviction off.
    package var storeBudget: Int? = 2 << 30
    /// The bound on the memory of the server and its workers together.
    package var memory = 512_000_000
    package var memoryCache = 64 << 20
    package var keepsSource = true
    package var servesSource = true
    package var bucket: (any ObjectStore)?

    package var workerExecutable = ChildProcess.ownExecutable
    /// The path of the ffmpeg program. Nil looks for it on the `PATH`.
    package var ffmpeg: String?
    /// False keeps workers from loading libavformat and libavcodec, so that they use the program.
    package var usesFFmpegLibraries = true
    package var workers = 1
    package var queue = 64
    package var maxUpload = 8 << 30
    package var decodeLimits = DecodeLimits(maxDuration: 48 * 3600, maxChannels: 64)
    package var maxPixels = 32_000_000

    /// Nil allows any public host.
    package var allowedHosts: [HostPattern]?
    package var allowedNetworks: [Network] = []
    /// In seconds, as is `cacheMaxAge`.
    package var urlLifetime = 3600
    /// How many URLs may be followed at once, and how many seconds of levels each keeps.
    package var maxLive = 64
    package var liveHistory = 1800
    /// How long a plain request keeps a live URL followed. Only tests change it, and the next two.
    var watchingTime = Duration.seconds(30)
    var downloadGrace = Download.Grace()
    var slowUploadTime = Duration.seconds(1)
    package var userAgent = "Wavecrest/\(wavecrestVersion)"

    package var apiKeys: [String] = []
    package var signingKeys: [String] = []
    package var publicRead = false
    package var corsOrigins = Origins.any
    package var uploadOrigins = Origins.none
    package var openAdmin = false
    package var cacheMaxAge = 24 * 3600

    package var accessLog = true

    package init() {}

    /// Nil if there are no keys, which leaves the service open.
    package var signer: Signer? { Signer(keys: signingKeys.isEmpty ? apiKeys : signingKeys) }

    package var isOpenToNetwork: Bool { signer == nil && !isLoopback(name: host) }

    /// Where a program on this machine finds the service.
    package func localURL(port: Int) -> String {
        let name = ["0.0.0.0": "127.0.0.1", "::": "::1"][host] ?? host
        return "http://\(name.contains(":") ? "[\(name)]" : name):\(port)"
    }
}
