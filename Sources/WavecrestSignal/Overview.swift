// WavecrestSignal: measures the spectrum and the loudness of samples. docs/spectra.md defines the
// figures, and WavecrestWaveform's overview defines samples, frames and segments.
//
// Spectra/
// - A window is a run of `FFT.size` frames, tapered by a `WindowFunction`, that is transformed as one.
// - A bin here is one output of the FFT. Bins are evenly spaced from 0 Hz to half the sample rate.
// - A band is a range of frequencies that the caller chose. Its power is summed from the bins.
// - A spectrum has one level for each band. A spectrogram has a spectrum for each column of time.
// - A layout is what a caller asks for. A plan is that layout fitted to the rate and length of some
//   audio. A meter carries out the plan for one segment, and the plan joins the meters' results.
// - A batch is several windows that are transformed together, one in each lane of a SIMD vector.
//
// Bands/
// - Two crossovers divide the sound into three bands: lows, mids and highs. `BandMeter` filters the
//   samples, and `BandSummary` keeps each band's energy in bins of time, for `tint`.
//
// Analysis/
// - `Analyzer` finds loudness, peaks, clipping and silences in one pass, and gives an `Analysis`.
// - LUFS is loudness as EBU R 128 defines it, and LU is a difference of loudness.
// - dBFS is decibels relative to full scale. dBTP is the same for the true peak, which is the highest
//   point of the wave, between samples too.
//
// Comparison/
// - `Comparer` finds how NEW differs from OLD, and gives a `Comparison`. docs/diff.md is the manual.
// - A snippet is a few samples from around one place. A landmark is a snippet at a sharp attack, and
//   a probe is one at a fixed time. A fingerprint is all those of one file.
// - A match is a snippet of each file that are alike. A chain is the best sequence of matches.
// - An alignment is the offsets, gain and order of channels that a chain suggests.
// - A null test subtracts OLD from NEW by an alignment. What is left is the residual.
// - A region is a place that differs. An edit is a region that only one file has.
