package dev.logwright.lab.demo;

import java.nio.file.Path;

/**
 * What a demo has to work with.
 *
 * @param narrator where the story goes
 * @param scratch an empty directory, which is deleted afterwards
 * @param root the checkout's top directory
 * @param file the text file to use as data: {@code --file}, or else the checkout's README
 */
public record DemoContext(Narrator narrator, Path scratch, Path root, Path file) {}
