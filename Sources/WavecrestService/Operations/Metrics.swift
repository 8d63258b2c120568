import Synchronization
import WavecrestAdmission
import WavecrestText
import WavecrestViews

/// Counts of what the service does, as Prometheus text.
final class Metrics: Sendable {
    /// The upper bounds of the latency histogram, in seconds.
    private static let bounds = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60]

    private struct RouteCounts {
        var statuses: [(status: Int, count: Int)] = []
        var latencies = [Int](repeating: 0, count: bounds.count + 1)
        var seconds = 0.0
    }

    let cacheHits = Atomic(0)
    let cacheMisses = Atomic(0)
    let decodes = Atomic(0)
    let receivedBytes = Atomic(0)
    let sentBytes = Atomic(0)

    /// The label of each route, by its index; the last stands for requests that have none.
    private let labels: [String]
    private let counts: Mutex<[RouteCounts]>

    init(routes: [Route]) {
        labels =
            routes.map { "method=\"\($0.method)\",route=\"\($0.path)\"" } + [
                "method=\"\",route=\"other\""
            ]
        counts = Mutex(labels.map { _ in RouteCounts() })
    }

    func count(route: Route?, status: Int, seconds: Double) {
        let index = route?.index ?? labels.count - 1
        let bucket = Self.bounds.count { $0 < seconds }
        counts.withLock { counts in
            if let known = counts[index].statuses.firstIndex(where: { $0.status == status }) {
                counts[index].statuses[known].count += 1
            } else {
                counts[index].statuses.append((status, 1))
            }
            counts[index].latencies[bucket] += 1
            counts[index].seconds += seconds
        }
    }

    /// The places and the queue of each kind of work.
    static func text(of admission: Admission) -> String {
        let loads = WorkKind.allCases.map { (kind: $0, load: admission.load(of: $0)) }
        let figures: [(String, String, KeyPath<Admission.Load, Int>)] = [
            ("work_running", "Work that has a place.", \.running),
            ("work_queued", "Work that waits for a place.", \.queued),
            ("work_refused_total", "Work that got no place.", \.refused),
            ("work_gave_way_total", "Work that was ended to free its place.", \.gaveWay),
        ]
        let lines = figures.flatMap { name, help, value in
            heading(name, type(of: name), help)
                + loads.map { "wavecrest_\(name){kind=\"\($0.kind)\"} \($0.load[keyPath: value])" }
        }
        return lines.joined(separator: "\n") + "\n"
    }

    private static func heading(_ name: String, _ type: String, _ help: String) -> [String] {
        ["# HELP wavecrest_\(name) \(help)", "# TYPE wavecrest_\(name) \(type)"]
    }

    private static func type(of name: String) -> String {
        name.hasSuffix("_total") ? "counter" : "gauge"
    }

    /// A figure whose name ends in `_total` is a counter, and any other a gauge.
    func text(with figures: [(name: String, help: String, value: Int)]) -> String {
        var lines: [String] = []
        func family(_ name: String, _ type: String, _ help: String) {
            lines += Self.heading(name, type, help)
        }
        let used = zip(labels, counts.withLock { $0 }).filter { !$1.statuses.isEmpty }
        family("requests_total", "counter", "Requests answered.")
        for (label, counts) in used {
            lines += counts.statuses.map {
                "wavecrest_requests_total{\(label),status=\"\($0)\"} \($1)"
            }
        }
        family("request_duration_seconds", "histogram", "Time until the reply begins.")
        for (label, counts) in used {
            var total = 0
            for (bound, count) in zip(
                Self.bounds.map { JSON.number($0).text } + ["+Inf"], counts.latencies)
            {
                total += count
                lines.append(
                    "wavecrest_request_duration_seconds_bucket{\(label),le=\"\(bound)\"} \(total)")
            }
            lines.append("wavecrest_request_duration_seconds_sum{\(label)} \(counts.seconds)")
            lines.append("wavecrest_request_duration_seconds_count{\(label)} \(total)")
        }
        let own = [
            ("cache_hits_total", "Views answered from memory.", cacheHits.load(ordering: .relaxed)),
            ("cache_misses_total", "Views rendered anew.", cacheMisses.load(ordering: .relaxed)),
            ("decodes_total", "Summaries made by decoding.", decodes.load(ordering: .relaxed)),
            (
                "received_bytes_total", "Bytes uploaded or fetched.",
                receivedBytes.load(ordering: .relaxed)
            ),
            (
                "sent_bytes_total", "Bytes in the bodies of replies.",
                sentBytes.load(ordering: .relaxed)
            ),
        ]
        for (name, help, value) in own + figures {
            family(name, Self.type(of: name), help)
            lines.append("wavecrest_\(name) \(value)")
        }
        return lines.joined(separator: "\n") + "\n"
    }
}
