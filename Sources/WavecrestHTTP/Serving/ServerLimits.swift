import WavecrestSystem

/// What a server allows its clients.
package struct ServerLimits: Sendable {
    package var maxRequestLine = 65 * 1024
    package var maxHeaderBytes = 32 * 1024
    package var maxHeaderCount = 128
    package var maxBody = 8 << 30

    /// For a whole head, from its first byte, so that dribbling does not prolong it.
    package var headerTimeout = Duration.seconds(20)
    /// For each further kilobyte of a body.
    package var bodyTimeout = Duration.seconds(30)
    /// For a client that takes nothing of its reply.
    package var writeTimeout = Duration.seconds(60)
    /// Between requests. It outlasts the 60 s of common proxies, so that they close first.
    package var idleTimeout = Duration.seconds(75)
    /// How long a client may go on sending after the last reply, before it is cut off.
    package var lingerTimeout = Duration.seconds(30)
    /// How long it may pause meanwhile.
    package var lingerSilence = Duration.seconds(2)

    /// At this number, the longest-idle connection makes room for a new one.
    ///
    /// Half of the descriptors are left for files, so call `raiseDescriptorLimit()` first.
    package var maxConnections = max(descriptorLimit() / 2 - 32, 8)
    /// What all unfinished heads may hold together. Beyond it only small ones may stay unfinished.
    package var maxUnfinishedHeadBytes = 32 << 20
    /// What all replies may hold while they wait for their readers. Beyond it, large ones get 503.
    package var maxUnsentBytes = 512 << 20

    package init() {}
}
