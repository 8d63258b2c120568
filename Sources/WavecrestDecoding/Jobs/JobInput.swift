import WavecrestSystem

/// What a job calls one of its inputs, such as "old" and "new" in a comparison.
package struct InputName: Hashable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
    /// The only input of most jobs.
    package static let audio: InputName = "audio"

    package let description: String

    package init(_ name: String) { description = name }
    package init(stringLiteral name: String) { self.init(name) }
}

/// A file for a job to read, and which of its tracks.
package struct JobInput: Sendable {
    package let file: FileDescriptor
    package let tracks: TrackSelection

    package init(file: FileDescriptor, tracks: TrackSelection = .default) {
        self.file = file
        self.tracks = tracks
    }
}

package typealias JobInputs = [InputName: JobInput]

extension JobInputs {
    /// As many descriptors as one message to a worker can carry.
    package static var mostInputs: Int { 4 }
}
