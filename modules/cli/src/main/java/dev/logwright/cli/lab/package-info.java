/**
 * {@code logwright lab}: a cluster on this machine, and faults to inflict on it. These classes read options and print;
 * {@link dev.logwright.lab.cluster.Lab} does the work.
 */
@NullMarked
package dev.logwright.cli.lab;

import org.jspecify.annotations.NullMarked;
