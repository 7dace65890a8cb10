<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.aer1</groupId>
    <artifactId>aer1-examples</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>aer1-example-langchain4j</artifactId>
  <description>A LangChain4j assistant serves two customers, and each gets a job that is verified.</description>

  <properties>
    <example.main>dev.aer1.example.langchain4j.Main</example.main>
    <example.skip>false</example.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-langchain4j</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <version>1.24.0</version>
    </dependency>
  </dependencies>
</project>
