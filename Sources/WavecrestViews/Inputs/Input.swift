import WavecrestDecoding
import WavecrestOptions
import WavecrestText

/// One of the pieces of audio that a view reads.
///
/// Every view has one main input, which a request names in the usual ways: by the id in its path,
/// by `url`, or by its body. Each further input has options of its own. A view that compares two
/// files could declare:
///
///     static let old = Input("old", option: "against")
///     static let new = Input("new")
///     let inputs = [old, new]
///
/// A request then names `old` by `against=ID`, by `againstUrl=URL` or as the part `old` of a form,
/// and chooses its track with `againstTrack`. The command takes the operands `OLD NEW`.
package struct Input: Sendable, Hashable {
    /// The only input of most views.
    package static let audio = Input("audio")

    /// Its name in a multipart form, in the command's help, and in a job.
    package let name: String
    /// What the names of its options begin with. Nil for the main input.
    package let option: String?

    package init(_ name: String, option: String? = nil) {
        self.name = name
        self.option = option
    }

    package var isMain: Bool { option == nil }

    /// The name under which a job finds this input.
    package var jobName: InputName { InputName(name) }

    /// The name of this input's own form of an option: for `url`, either `url` or `againstUrl`.
    package func optionName(_ base: String) -> String {
        option.map { $0 + base.prefix(1).uppercased() + base.dropFirst() } ?? base
    }

    /// Routes and commands add this option and read it, so a view does neither.
    package var trackOption: Option<TrackSelection> {
        Option(
            optionName("track"), .tracks,
            "The sound track\(isMain ? "" : " of \(name)") to read, counted from 1. A list such as 1,2 "
                + "measures several as the channels of one programme. Default the file's own choice."
        )
    }

    /// The error for choosing a track when the input turns out to be precomputed amplitudes.
    package var precomputedTrackError: OptionError {
        trackOption.error("\(option: trackOption) has no effect on precomputed data. Leave it out.")
    }
}

extension ValueKind<TrackSelection> {
    fileprivate static let tracks = ValueKind(
        expected:
            "a track's number from 1, or up to \(TrackSelection.mostTracks) different ones such as 1,2",
        schema: .text("N[,N…]", example: "1")
    ) { text in
        let items = text.split(separator: ",", omittingEmptySubsequences: false)
        let numbers = items.compactMap { Int($0.trimmed) }
        return numbers.count == items.count ? TrackSelection(numbers) : nil
    }
}

extension TrackSelection {
    /// As the option `track` takes it, such as `1,2`. Nil for the default track.
    package var optionValue: String? {
        numbers.isEmpty ? nil : numbers.map(String.init).joined(separator: ",")
    }
}
