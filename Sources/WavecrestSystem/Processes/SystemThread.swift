import Glibc
import WavecrestCSystem

/// A plain POSIX thread. A confined worker cannot use Dispatch, which reads /proc, and the thread
/// that starts child processes must never end, as Dispatch's threads do.
package struct SystemThread {
    private final class Body {
        let run: () -> Void
        init(_ run: @escaping () -> Void) { self.run = run }
    }

    private var id = pthread_t()

    /// How many processors this process may be scheduled on.
    package static var usableProcessors: Int { Int(wavecrest_usable_processors()) }

    /// With `number` 1 it starts on the processor after the caller's, with 2 on the next, and so on.
    ///
    /// Some kernels keep a new thread on the caller's processor for longer than a short job takes.
    package init(number: Int = 0, _ body: @escaping () -> Void) throws(Errno) {
        let makers = wavecrest_current_processor()
        let box = Unmanaged.passRetained(
            Body {
                wavecrest_leave_processor(makers, Int32(number))
                body()
            })
        let code = pthread_create(
            &id, nil,
            { box in
                box.map { Unmanaged<Body>.fromOpaque($0).takeRetainedValue() }?.run()
                return nil
            }, box.toOpaque())
        guard code == 0 else {
            box.release()
            throw Errno(code)
        }
        sched_yield()
    }

    package func join() { pthread_join(id, nil) }
}
