package dev.logwright.cli.zookeeper;

import picocli.CommandLine.Command;

/** The commands for ZooKeeper. */
@Command(
        name = "zookeeper",
        description = "Run a ZooKeeper server, or look inside one.",
        subcommands = {ZooKeeperServerCommand.class, ShellCommand.class})
public final class ZooKeeperCommand {}
