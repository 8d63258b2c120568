import WavecrestSystem

/// What a server allows its clients.
package struct ServerLimits: Sendable {
    package var maxRequestLine = 65 * 1024
    package var maxHeaderBytes = 32 * 1024
    package var maxHeaderCount = 128
    package var maxBody = 8 << 30

    /// The time for a whole head to arrive, counted from its first byte, so that sending it slowly
    /// does not extend the limit.
    package var headerTimeout = Duration.seconds(20)
    /// The time for each further kilobyte of a body to arrive.
    package var bodyTimeout = Duration.seconds(30)
    /// How long a client may read nothing of its reply.
    package var writeTimeout = Duration.seconds(60)
    /// How long a connection may be idle between requests. It is longer than the 60 s of common
    /// proxies, so that the proxy closes first.
    package var idleTimeout = Duration.seconds(75)
    /// How long a client may go on sending after the last reply, before it is cut off.
    package var lingerTimeout = Duration.seconds(30)
    /// How long such a client may send nothing before the connection is closed.
    package var lingerSilence = Duration.seconds(2)

    /// At this number, the longest-idle connection makes room for a new one.
    ///
    /// Half of the descriptors are left for files, so call `raiseDescriptorLimit()` first.
    package var maxConnections = max(descriptorLimit() / 2 - 32, 8)
    /// The bytes that all partly received heads may hold together. Beyond this, a partial head of
    /// over 4 KiB is refused with 431.
    package var maxUnfinishedHeadBytes = 32 << 20
    /// The bytes that all unsent replies may hold together. Beyond this, a reply of over 256 KiB is
    /// replaced by 503, unless it is the only large one.
    package var maxUnsentBytes = 512 << 20

    package init() {}
}
