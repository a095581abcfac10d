ONE_IDEA = {}
