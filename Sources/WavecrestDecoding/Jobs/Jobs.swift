enum Jobs {
    /// Every job that a worker can be given.
    static let all: [any Job.Type] = [
        InfoJob.self,
        MeasureJob.self,
        SummaryJob.self,
    ]
}
