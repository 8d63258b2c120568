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

    package init(_ body: @escaping () -> Void) throws(Errno) {
        let box = Unmanaged.passRetained(Body(body))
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
    }

    package func join() { pthread_join(id, nil) }
}
