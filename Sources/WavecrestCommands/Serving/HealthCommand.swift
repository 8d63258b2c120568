import WavecrestCurl
import WavecrestFetching
import WavecrestOptions
import WavecrestService
import WavecrestViews

struct HealthCommand: Command {
    let name = "health"
    let operands = ""
    let purpose = "Asks the server of these settings whether it is alive, and exits with 0 or 1."
    var options: [OptionSpec] { Settings.flags(of: Setting.address) }

    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus {
        let configuration = try Settings(
            Setting.address, flags: arguments.flags, environment: environment
        ).service
        let url = configuration.localURL(port: configuration.port)
        // This allows every address, as `.unrestricted` does, but ignores proxy variables.
        let policy = AddressPolicy(
            allowedNetworks: ["0.0.0.0/0", "::/0"].compactMap(Network.init(cidr:)))
        let fetcher = Fetcher(
            policy: policy, userAgent: configuration.userAgent, maxBytes: 4096,
            timeouts: Timeouts(total: .seconds(5)))
        do {
            _ = try await fetcher.fetch(AudioURL("\(url)/healthz"), into: { _ in })
        } catch {
            throw Failure(
                status: .failure,
                message:
                    "No healthy server answers at \(url). Start one with wavecrest serve, or check --port."
            )
        }
        try Terminal.print("ok\n")
        return .success
    }
}
