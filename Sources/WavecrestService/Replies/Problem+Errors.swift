import WavecrestAdmission
import WavecrestDecoding
import WavecrestFetching
import WavecrestHTTP
import WavecrestOptions
import WavecrestRendering
import WavecrestStore
import WavecrestSystem
import WavecrestText
import WavecrestViews

extension Problem {
    /// Words an error of any module for HTTP. Nil for an unexpected one, which becomes a 500.
    init?(_ error: any Error) {
        switch error {
        case let problem as Problem: self = problem
        case let error as OptionError: self.init(option: error)
        case let error as JSONError: self.init(.invalidRequest, error.message)
        case let error as ViewError: self.init(view: error)
        case let error as DecodeError: self.init(decoding: error)
        case let error as AdmissionError: self.init(admission: error)
        case is DamagedSummary:
            self.init(
                .overloaded, "This audio's summary could not be read from the disk. Try again.")
        case is CancellationError:
            self.init(
                .overloaded,
                "The work was dropped, since the client closed its side of the connection. Keep it open until the reply has come."
            )
        case let error as FetchError: self.init(fetching: error)
        case let error as HTTPError where error.status == 413:
            self.init(.tooLarge, "\(error.message) WAVECREST_MAX_UPLOAD sets the limit.")
        case let error as HTTPError:
            self.init(
                error.status == 400
                    ? .invalidRequest
                    : Code.allCases.first { $0.status == error.status } ?? .invalidRequest,
                error.message)
        case let error as RenderingError:
            self.init(error == .outOfMemory ? .overloaded : .notImplemented, error.description)
        case let error as StoreError: self.init(storing: error)
        case let errno as Errno where errno.isOutOfSpace:
            self.init(
                .storeFull,
                "The service's disk is full. Free some space on it, or lower WAVECREST_STORE_BUDGET."
            )
        case let errno as Errno where errno.isOutOfDescriptors:
            self.init(
                .overloaded,
                "The service has too many files and connections open. Try again shortly.")
        default: return nil
        }
    }

    private init(admission error: AdmissionError) {
        switch error {
        case .busy(let kind):
            self.init(.overloaded, "The service has too much \(kind) to do. Try again shortly.")
        case .stopping: self.init(.overloaded, "The service is stopping. Try again shortly.")
        case .tooMuchForGuest:
            self.init(
                .unauthorized,
                "This is too much work for a request without a key. Ask for less, or send a key or a signature."
            )
        }
    }

    private init(view error: ViewError) {
        switch error {
        case .invalidRequest: self.init(.invalidRequest, error.message)
        case .sourceEvicted: self.init(.sourceEvicted, error.message)
        case .tagsForbidden: self.init(.forbidden, error.message)
        }
    }

    private init(option error: OptionError) {
        self.init(.invalidOption, error.message.text(naming: Spelling.query))
        option = error.option
    }

    private init(decoding error: DecodeError) {
        let code: Code =
            switch error.kind {
            case .emptyBody: .emptyBody
            case .unsupportedFormat: .unsupportedFormat
            case .noAudio: .noAudio
            case .undecodable: .undecodable
            case .decoderCrashed: .decoderCrashed
            case .tooLong: .tooLong
            case .overloaded: .overloaded
            case .decoderUnavailable: .decoderUnavailable
            case .noSuchTrack: .invalidOption
            }
        self.init(code, error.message)
        if error.kind == .noSuchTrack { option = InputOptions.audio.track.name }
    }

    private init?(storing error: StoreError) {
        switch error {
        case .full: self.init(.storeFull, error.description)
        case .notFound: self.init(.notFound, error.description)
        case .sourceEvicted: self.init(.sourceEvicted, error.description)
        case .unavailable(let reason):
            self.init(
                .overloaded,
                "This audio is not on this replica, and the bucket did not give it. \(reason)")
        case .io(let errno): self.init(errno)
        case .inUse: return nil
        }
    }

    private init(fetching error: FetchError) {
        switch error.kind {
        case .invalidURL: self.init(option: RouteOptions.url.error("\(error.message)"))
        case .notAllowed: self.init(.urlNotAllowed, error.message)
        case .failed: self.init(.fetchFailed, error.message)
        case .timeout: self.init(.fetchTimeout, error.message)
        case .tooLarge: self.init(.tooLarge, error.message)
        case .overloaded: self.init(.overloaded, error.message)
        case .unsupported: self.init(.unsupportedFormat, error.message)
        case .endless:
            self.init(.liveStream, error.message)
            option = RouteOptions.live.name
        }
        originStatus = error.originStatus
    }
}
