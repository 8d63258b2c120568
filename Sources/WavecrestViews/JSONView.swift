import WavecrestOptions
import WavecrestSchemas

/// A view that answers in JSON. It returns a typed result, and never writes JSON itself.
/// `PeaksView` shows how options are declared and read. To read levels, make an `Excerpt` of
/// `inputs.main`, which gives no finer detail than the caller has the right to see.
///
///     import WavecrestOptions
///     import WavecrestSchemas
///
///     struct LengthView: JSONView {
///         struct Length: JSONObject {
///             let frames: Int
///
///             static let schemaName = "Length"
///             static let members: [Member<Self>] = [Member("frames", .integer, \.frames)]
///         }
///
///         let name = "length"
///         let purpose = "The number of frames, as JSON."
///         var options: [OptionSpec] { [] }
///
///         func prepare(_ options: Options) -> Computation<AudioReply<Length>> {
///             { inputs in
///                 let info = try await inputs.main.info()
///                 return inputs.main.reply(info, Length(frames: info.frames))
///             }
///         }
///     }
package protocol JSONView: View {
    associatedtype Result: ViewResult

    /// Reads and checks the options, by the rules of `View.plan`, and returns the work to do.
    func prepare(_ options: Options) throws(OptionError) -> Computation<Result>

    /// Why the audio failed, for a view that sets `canFail`. Default nil.
    func failure(in result: Result) -> String?
}

/// The work of a JSON view, once its options have been read.
package typealias Computation<Result> = @Sendable (any Inputs) async throws -> Result

extension JSONView {
    package var mediaType: String { "application/json" }
    package var resultSchema: Schema? { Result.encoding.schema }

    package func failure(in result: Result) -> String? { nil }

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let compute = try prepare(options)
        return Plan(ofInputs: { inputs in
            let result = try await compute(inputs)
            return Output(result, failure: failure(in: result))
        })
    }
}
