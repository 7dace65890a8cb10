package com.example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** An application on a version that the starter does not support. */
@SpringBootApplication
public class App {
  public static void main(String[] args) {
    String outcome = "started";
    try {
      SpringApplication.run(App.class).close();
    } catch (RuntimeException e) {
      outcome = e.getMessage();
    }
    Auditor.expect(
        "start-up", "AER-1 receipts cannot record the tool calls of Spring AI 1.0.9.", outcome);
    SpringApplication.run(App.class, "--aer1.enabled=false").close();
  }
}
