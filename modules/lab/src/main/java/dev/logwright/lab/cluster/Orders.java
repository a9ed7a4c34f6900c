package dev.logwright.lab.cluster;

import dev.logwright.lab.process.Classes;

/**
 * Everything about one run of a lab. Only the plan is remembered afterwards: opening the lab to a network, and running
 * a student's classes, are asked for each time.
 */
public record Orders(Plan plan, Hosts hosts, Classes classes) {}
