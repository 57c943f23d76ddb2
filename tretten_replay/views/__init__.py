"""What people see: terminal renderables and pages."""
