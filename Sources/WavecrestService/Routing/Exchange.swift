import WavecrestHTTP
import WavecrestOptions
import WavecrestViews

/// A call that was let in and cannot be answered at once. One task works on it.
struct Exchange {
    let call: Call
    let grant: Grant
    let options: Options
    let body: RequestBody
    let trace: Trace

    init(_ call: Call, _ grant: Grant, table: RouteTable, body: RequestBody, trace: Trace) throws {
        options = try call.options(in: table)
        (self.call, self.grant, self.body, self.trace) = (
            call, try grant.limited(by: options), body, trace
        )
    }

    var request: Request { call.request }
}
