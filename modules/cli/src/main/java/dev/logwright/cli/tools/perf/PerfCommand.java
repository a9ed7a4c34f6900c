package dev.logwright.cli.tools.perf;

import picocli.CommandLine.Command;

/** Groups the two measurements. */
@Command(
        name = "perf",
        description = "Measure how fast a cluster takes and serves records.",
        subcommands = {ProducePerfCommand.class, ConsumePerfCommand.class})
public final class PerfCommand {}
