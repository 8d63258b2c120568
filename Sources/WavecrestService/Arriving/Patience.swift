import WavecrestDecoding
import WavecrestOptions
import WavecrestViews
import WavecrestWaveform

/// How long a request waits for audio that is still arriving: the option `wait`.
struct Patience: Sendable {
    enum Outcome<Value> {
        case whole(Value)
        /// How far the work had come when the patience ran out.
        case partial(Progress)
    }

    private enum Event<Value: Sendable>: Sendable {
        case progress(Progress)
        case timeIsUp
        case finished(Result<Value, any Error>)
    }

    let deadline: ContinuousClock.Instant
    /// The end of the range that is asked for. The request is answered as soon as that is known.
    let end: Double?

    /// Nil without `wait`.
    init?(_ options: Options) throws(OptionError) {
        guard let seconds = try options.value(RouteOptions.wait) else { return nil }
        deadline = .now + .seconds(seconds)
        end = try TimeRange(options).end
    }

    /// Runs `work` until it ends, the range is known, or the time is up.
    ///
    /// Work that reports no progress is waited for, since it only reads what is stored. When the
    /// wait ends, a download goes on by its own rules and a decode goes on to its end.
    func wait<Value: Sendable>(
        isEarlyAudioWanted: Bool,
        for work: @escaping @Sendable (@escaping Progress.Observer) async throws -> Value
    ) async throws -> Outcome<Value> {
        let (events, sender) = AsyncStream<Event<Value>>.makeStream()
        let task = Task {
            do {
                let value = try await work { sender.yield(.progress($0)) }
                sender.yield(.finished(.success(value)))
            } catch {
                sender.yield(.finished(.failure(error)))
            }
        }
        let timer = Task {
            if (try? await Task.sleep(until: deadline)) != nil { sender.yield(.timeIsUp) }
        }
        var latest: Progress?
        defer {
            timer.cancel()
            sender.finish()
            if latest?.stage == .fetching { task.cancel() }
        }
        for await event in events {
            switch event {
            case .finished(let result): return .whole(try result.get())
            case .progress(let progress): latest = progress
            case .timeIsUp: break
            }
            guard var progress = latest else { continue }
            if !isEarlyAudioWanted { progress.known = nil }
            if .now >= deadline || progress.known?.info.duration ?? 0 >= end ?? .infinity {
                return .partial(progress)
            }
        }
        task.cancel()
        throw CancellationError()
    }
}
