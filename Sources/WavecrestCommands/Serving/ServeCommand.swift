import Dispatch
import Glibc
import WavecrestCrypto
import WavecrestOptions
import WavecrestRendering
import WavecrestService
import WavecrestSystem
import WavecrestViews

struct ServeCommand: Command {
    let name = "serve"
    let operands = ""
    let purpose =
        "Runs the HTTP service. Each flag is a variable too, as --store-dir is WAVECREST_STORE_DIR."
    var options: [OptionSpec] { Settings.flags(of: Setting.all) }
    let styles: [any WaveformStyle]

    func run(_ arguments: Arguments, environment: Environment) async throws -> ExitStatus {
        let settings = try Settings(Setting.all, flags: arguments.flags, environment: environment)
        var configuration = settings.service
        let temporary =
            configuration.storeDirectory == Settings.dataDirectory(environment)
            ? TemporaryStore(inPlaceOf: configuration.storeDirectory, environment: environment)
            : nil
        defer { temporary?.remove() }
        configuration.storeDirectory = temporary?.path ?? configuration.storeDirectory
        let log = Log(format: settings.logFormat, level: settings.logLevel, output: Terminal.note)
        defer { log.flush(patience: .milliseconds(500)) }
        for (name, value) in settings.curlVariables { setenv(name, value, 0) }
        Confinement.makeNonDumpable()
        raiseDescriptorLimit()
        Memory.prepareForServing()
        loadLibcrypto()
        // Ignored, a closed socket or an oversized file fails its own write and does not end us.
        for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
        let stops = Self.signals([SIGTERM, SIGINT])

        let service: RunningService
        do {
            service = try RunningService(
                configuration, catalog: Catalog(styles: styles, maxPixels: configuration.maxPixels),
                log: log)
        } catch {
            throw Failure(status: .failure, message: "\(error)")
        }
        let url = configuration.localURL(port: service.port)
        log.write(
            .info, "Listening",
            [
                ("url", .string(url)), ("store", .string(configuration.storeDirectory)),
                ("version", .string(wavecrestVersion)),
                ("access", configuration.signer == nil ? "open" : "closed"),
            ])
        if service.lostSources > 0 {
            log.write(
                .error, "Pinned sources are missing from the store. Upload them again",
                [("count", .integer(service.lostSources))])
        }
        if temporary != nil {
            log.write(
                .warning,
                "The default store cannot be made, so audio and pins last only until the server stops. Set WAVECREST_STORE_DIR"
            )
        }
        if configuration.isOpenToNetwork {
            log.write(
                .warning,
                "Anyone who can connect may upload and fetch. Set WAVECREST_API_KEYS before this faces the internet"
            )
        }
        for measure in Confinement.unavailableMeasures {
            log.write(
                .warning, "Decoders run without one of their confinements",
                [("measure", .string(measure))])
        }
        service.warm()

        let stop = await stops.first { _ in true }
        log.write(.info, "Stopping")
        // Whoever presses Ctrl-C twice does not want to wait.
        Task { if await stops.contains(SIGINT) { _exit(130) } }
        await service.stop(
            grace: .seconds(settings.shutdownGrace),
            delay: .seconds(stop == SIGTERM ? settings.shutdownDelay : 0))
        if service.unsentUploads > 0 {
            log.write(
                .warning, "Uploads have not reached the bucket, and stay on this replica only",
                [("count", .integer(service.unsentUploads))])
        }
        return .success
    }

    private static func signals(_ numbers: [Int32]) -> AsyncStream<Int32> {
        AsyncStream { continuation in
            nonisolated(unsafe) let sources = numbers.map { number in
                signal(number, SIG_IGN)
                let source = DispatchSource.makeSignalSource(
                    signal: number, queue: DispatchQueue(label: "wavecrest.signals"))
                source.setEventHandler { continuation.yield(number) }
                source.activate()
                return source
            }
            continuation.onTermination = { _ in withExtendedLifetime(sources) {} }
        }
    }
}
