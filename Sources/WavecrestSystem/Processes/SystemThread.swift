import Glibc
import WavecrestCSystem

/// A plain thread, for where Dispatch's will not do: those come and go, and read /proc.
package struct SystemThread {
    private final class Body {
        let run: () -> Void
        init(_ run: @escaping () -> Void) { self.run = run }
    }

    private var id = pthread_t()

    /// How many processors this process may be scheduled on.
    package static var usableProcessors: Int { Int(wavecrest_usable_processors()) }

    /// With a `number` from 1 up, it starts on that processor after its maker's.
    ///
    /// Some kernels keep a new thread on its maker's processor for longer than a short job takes.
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
