"""The .svmdesk document, its earlier versions, and the lessons."""
